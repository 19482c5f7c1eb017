"""The order of the look-ups: identifiers, which cost a hundredth of a request each, before titles."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from kgplatform.analysis.lookup import find_work
from kgplatform.cypher import enrichment as stored
from kgplatform.cypher.enrichment import Found, State
from kgplatform.cypher.graph import Graph
from kgplatform.document import Document
from kgplatform.enrich.openalex import OpenAlex, Stopped
from kgplatform.ingest.loading import IngestReport, load
from kgplatform.ingest.scope import ConceptScope
from kgplatform.progress import progress
from kgplatform.resolve.matching import match
from kgplatform.resolve.work import Work

log = logging.getLogger(__name__)


class Request(Struct, frozen=True):
    """What may be sent about one work. The title goes only if the identifier finds nothing."""

    id: str
    identifier: str | None
    title: str | None


class EnrichReport(Struct):
    found: int = 0
    not_found: int = 0
    works_added: int = 0
    citations_added: int = 0
    requests: int = 0
    # Why the run ended early. What it had learned is stored.
    stopped: str | None = None


def plan(
    graph: Graph, papers: Sequence[str] = (), *, titles: bool = True, refresh: bool = False
) -> list[Request]:
    """What `enrich` would send about the stored works. It also sends ids that OpenAlex's answers hold."""
    own = _chosen(graph, papers)
    ids = own + stored.cited_ids(graph, own)
    fresh = stored.works_in(graph, ids, *(State if refresh else [State.UNASKED]))
    begun = [] if refresh else stored.works_in(graph, ids, State.UNKNOWN_IDENTIFIER)
    requests = [
        Request(str(work.id), _identifier(work) if is_fresh else None, _title(work) if titles else None)
        for is_fresh, works in ((True, fresh), (False, begun))
        for work in works
    ]
    return [request for request in requests if request.identifier or request.title]


def enrich(
    graph: Graph, papers: Sequence[str] = (), *, titles: bool = True, shared: int = 2, refresh: bool = False
) -> EnrichReport:
    """Looks up `papers`, or all of the library's, and what they cite.

    A work that only those cited works cite is added if `shared` of them do, and never if that is 0.
    """
    run = _Run(graph, titles, refresh)
    _announce(run.api, plan(graph, papers, titles=titles, refresh=refresh))
    own = _chosen(graph, papers)
    if refresh:
        stored.forget(graph, own + stored.cited_ids(graph, own))
    try:
        run.by_identifier(own + stored.cited_ids(graph, own))
        run.by_title(own)
        # A paper's references come with their titles, which spares a search for each that it prints.
        run.add_references(own, fewest=1)
        run.link()
        cited = stored.cited_ids(graph, own)
        run.by_title(cited)
        if shared:
            run.add_references(cited, fewest=shared)
    except Stopped as error:
        run.report.stopped = str(error)
    finally:
        run.link()
        run.api.session.close()
    load(graph, [], IngestReport(), ConceptScope.NONE)
    run.report.requests = run.api.session.requests
    return run.report


class _Run:
    def __init__(self, graph: Graph, titles: bool, refresh: bool) -> None:
        self.graph, self.titles, self.refresh = graph, titles, refresh
        self.api = OpenAlex()
        self.report = EnrichReport()

    def by_identifier(self, ids: list[str]) -> None:
        waiting = defaultdict(list)
        for work in stored.works_in(self.graph, ids, State.UNASKED):
            if key := _identifier(work):
                waiting[key].append(work)
        with progress(label="Identifiers", total=len(waiting), unit=" works") as bar:
            for keys, records in self.api.by_identifiers(list(waiting)):
                by_key = defaultdict(list)
                for record in records:
                    for key in (f"doi:{record.doi}", *record.external_ids):
                        by_key[key].append(record)
                answers = [(work, by_key[key]) for key in keys for work in waiting[key]]
                self._save_answers(answers, State.UNKNOWN_IDENTIFIER)
                bar.update(len(keys))

    def by_title(self, ids: list[str]) -> None:
        waiting = (
            stored.works_in(self.graph, ids, State.UNASKED, State.UNKNOWN_IDENTIFIER) if self.titles else []
        )
        for work in progress(list(filter(_title, waiting)), label="Titles", unit=" works"):
            self._save_answers([(work, self.api.by_title(str(work.title)))], State.NOT_FOUND)

    def add_references(self, ids: list[str], fewest: int) -> None:
        wanted = stored.unknown_references(self.graph, ids, fewest)
        with progress(label="References", total=len(wanted), unit=" works") as bar:
            for keys, records in self.api.by_identifiers(wanted):
                added = stored.save(self.graph, list(map(Found, records)), [], State.FOUND, self.refresh)
                self.report.works_added += added
                self.report.found += len(records) - added
                if gone := set(keys).difference(*(record.external_ids for record in records)):
                    stored.drop_references(self.graph, list(gone))
                bar.update(len(keys))

    def link(self) -> None:
        self.report.citations_added += stored.link(self.graph)

    def _save_answers(self, answers: list[tuple[Work, list[Document]]], otherwise: State) -> None:
        best = [(work, _best(work, records)) for work, records in answers]
        found = [Found(record, work.id) for work, record in best if record]
        missing = [work for work, record in best if not record]
        stored.save(self.graph, found, [str(work.id) for work in missing], otherwise, self.refresh)
        self.report.found += len(found)
        is_last_try = otherwise is State.NOT_FOUND or not self.titles
        self.report.not_found += sum(is_last_try or not _title(work) for work in missing)


def _chosen(graph: Graph, papers: Sequence[str]) -> list[str]:
    return sorted({find_work(graph, name) for name in papers}) if papers else stored.own_ids(graph)


def _identifier(work: Work) -> str | None:
    if known := next((alias for alias in work.aliases if alias.startswith("openalex:")), None):
        return known
    if work.doi:
        return f"doi:{work.doi}"
    # arXiv registers a DOI for every preprint.
    return f"doi:10.48550/arxiv.{work.arxiv_id}" if work.arxiv_id else None


def _title(work: Work) -> str | None:
    """A full text without authors may be a submission under review, whose title is confidential."""
    return work.title if work.title and work.titles and (work.authors or not work.has_text) else None


def _best(work: Work, records: Sequence[Document]) -> Document | None:
    """By the rules that join citations. Of a paper and its preprint, the one that is cited more."""
    fitting = [record for record in records if match(work, Work.of_document(record))]
    return max(fitting, key=lambda record: record.citation_count or 0, default=None)


def _announce(api: OpenAlex, requests: Sequence[Request]) -> None:
    log.info(
        "Sending to %s: %s DOIs and other identifiers, up to %s titles, and ids from its answers. "
        "No other text is sent; --dry-run lists them.",
        api.address,
        f"{sum(bool(request.identifier) for request in requests):,}",
        f"{sum(bool(request.title) for request in requests):,}",
    )
    if not api.has_key:
        log.info(
            "Without OPENALEX_API_KEY, OpenAlex allows about 100 title searches a day; a free key, 1,000."
        )
