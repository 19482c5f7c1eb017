"""The Python API: one library of papers, and what can be done with it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import msgspec

from kgplatform.cypher.console import run_cypher
from kgplatform.cypher.graph import Row, connect
from kgplatform.cypher.saved import read_table
from kgplatform.cypher.search import start_search_indexes
from kgplatform.errors import InputError, KgpError
from kgplatform.export.choices import Network, Selection, TableName, one_of
from kgplatform.ingest.loading import IngestReport, load
from kgplatform.ingest.reading import read_papers
from kgplatform.ingest.scope import ConceptScope
from kgplatform.naming import named_subgraphs
from kgplatform.subgraph import Subgraph

if TYPE_CHECKING:
    import networkx
    import pandas
    from torch_geometric.data import HeteroData

    from kgplatform.analysis.search import Hit
    from kgplatform.analysis.show import PaperView
    from kgplatform.cypher.runs import Run
    from kgplatform.enrich.pipeline import EnrichReport
    from kgplatform.generate.draft import Draft
    from kgplatform.generate.review import Drafter
    from kgplatform.removal import RemovalReport
    from kgplatform.suggestions import Suggestions

T = TypeVar("T")


class Library:
    """The graph at `NEO4J_URI`, or else that of `KGP_HOME`, whose server is started if need be."""

    def __init__(self) -> None:
        self.graph = connect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the connection. The local server keeps running for later use."""
        self.graph.close()

    def ingest(
        self,
        *paths: str | Path,
        concepts: str = "abstract",
        workers: int | None = None,
        without: Iterable[str | Path] = (),
    ) -> IngestReport:
        """Load files and folders, but nothing at or under `without`.

        A file that fails is in the report, and the others are loaded.
        """
        report = IngestReport()
        documents = read_papers(map(Path, paths), report, workers, map(Path, without))
        load(self.graph, documents, report, one_of(ConceptScope, concepts))
        start_search_indexes(self.graph)
        return report

    def remove(self, *papers: str) -> RemovalReport:
        """Take papers out of the graph, without asking. One that others cite stays as they print it."""
        from kgplatform.removal import remove

        return remove(self.graph, papers)

    def enrich(
        self, *papers: str, titles: bool = True, shared: int = 2, refresh: bool = False
    ) -> EnrichReport:
        """Fill in details, citation counts and references from OpenAlex, which is sent DOIs and titles."""
        from kgplatform.enrich.pipeline import enrich

        return enrich(self.graph, papers, titles=titles, shared=shared, refresh=refresh)

    def embed_citations(self, **settings: Any) -> Run:
        """Write `Paper.citation_vector`. The settings are the options of `kgp embed citations`."""
        from kgplatform.embed.line.pipeline import embed_citations
        from kgplatform.embed.line.settings import LineSettings

        return embed_citations(self.graph, _settings(LineSettings, settings))

    def embed_relations(self, **settings: Any) -> Run:
        """Write text vectors, sub-relations and inferred edges, as `kgp embed relations` does."""
        from kgplatform.embed.relations.pipeline import embed_relations
        from kgplatform.embed.relations.settings import Settings

        return embed_relations(self.graph, _settings(Settings, settings))

    def query(
        self, cypher: str, parameters: dict[str, Any] | None = None, *, write: bool = False
    ) -> list[Row]:
        """The rows of a Cypher query, which is read-only unless `write` is set."""
        with run_cypher(self.graph, cypher, parameters or {}, write) as answer:
            return list(answer)

    def dataframe(self, cypher: str, parameters: dict[str, Any] | None = None) -> pandas.DataFrame:
        """The rows of a read-only Cypher query."""
        return read_table(self.graph, cypher, parameters or {}).to_pandas()

    def saved(self, name: str, /, **values: Any) -> pandas.DataFrame:
        """The rows of a saved query. Papers and concepts are given by name."""
        from kgplatform.analysis.saved import run_saved

        return run_saved(self.graph, name, values).to_pandas()

    def search(
        self,
        text: str,
        *,
        passages: bool = False,
        meaning: bool = False,
        paper: str | None = None,
        limit: int = 10,
    ) -> list[Hit]:
        """Papers or passages, best first. With `paper`, the passages of that paper alone."""
        from kgplatform.analysis.search import search

        return search(self.graph, text, passages=passages, meaning=meaning, paper=paper, limit=limit)

    def similar(self, paper: str, *, meaning: bool = False, limit: int = 10) -> list[Hit]:
        """The works nearest to a stored one, by citation vector or with `meaning` by text vector."""
        from kgplatform.analysis.search import similar

        return similar(self.graph, paper, meaning=meaning, limit=limit)

    def show(self, paper: str) -> PaperView:
        """A stored paper's details, sections, concepts, reviews and citations."""
        from kgplatform.analysis.show import show

        return show(self.graph, paper)

    def table(
        self, name: str = "papers", *, papers: Sequence[str] = (), hops: int | None = None, cited: bool = True
    ) -> pandas.DataFrame:
        """A table of `kgp export csv`, for all works or those up to `hops` citations from `papers`."""
        from kgplatform.export.tables import read_table

        return read_table(self.graph, one_of(TableName, name), _selection(papers, hops, cited)).to_pandas()

    def networkx(
        self,
        network: str = "citations",
        *,
        papers: Sequence[str] = (),
        hops: int | None = None,
        cited: bool = True,
    ) -> networkx.DiGraph:
        """The network of citations, authors, concepts or structure, selected as for `table`."""
        from kgplatform.export.networks import to_networkx

        return to_networkx(self.graph, one_of(Network, network), _selection(papers, hops, cited))

    def pyg(
        self,
        network: str = "citations",
        *,
        papers: Sequence[str] = (),
        hops: int | None = None,
        cited: bool = True,
    ) -> HeteroData:
        """The same network for PyTorch Geometric, with the stored vectors as features."""
        from kgplatform.export.networks import to_pyg

        return to_pyg(self.graph, one_of(Network, network), _selection(papers, hops, cited))

    def suggest(self, paper: str | Path, *, limit: int = 20, year: int | None = None) -> Suggestions:
        """Related work that a file or a stored paper does not cite. A file is not stored."""
        from kgplatform.suggestions import suggest_each

        report = IngestReport()
        return _only(paper, suggest_each(self.graph, [paper], report, limit, year), report)

    def subgraph(self, paper: str | Path, *, keep: bool = False) -> Subgraph:
        """A file, or a stored paper by id or title, with what the graph knows around it."""
        report = IngestReport()
        return _only(paper, named_subgraphs(self.graph, [paper], report, keep), report)

    def review(self, paper: str | Path, *, keep: bool = False) -> Draft:
        """Draft a review. A file stays out of the graph unless `keep` is set."""
        return self.drafter.draft(self.subgraph(paper, keep=keep))

    def review_each(
        self, papers: Iterable[str | Path], report: IngestReport, *, keep: bool = False
    ) -> Iterator[Draft]:
        """Draft reviews of many papers or folders. Those that give none go into `report`."""
        for subgraph in named_subgraphs(self.graph, papers, report, keep):
            try:
                yield self.drafter.draft(subgraph)
            except InputError as error:
                report.note(error)

    @cached_property
    def drafter(self) -> Drafter:
        """Holds the reviewer model, which is loaded on first use."""
        from kgplatform.generate.review import Drafter

        return Drafter(self.graph)


def _only(paper: str | Path, results: Iterator[T], report: IngestReport) -> T:
    found = list(islice(results, 2))
    if report.failed:
        raise InputError(report.failed[0].source, report.failed[0].cause)
    if len(found) != 1:
        raise InputError(paper, f"it holds {'more than one' if found else 'no'} paper")
    return found[0]


def _selection(papers: Sequence[str], hops: int | None, cited: bool) -> Selection:
    return Selection([papers] if isinstance(papers, str) else list(papers), hops, cited)


def _settings(kind: type[T], given: dict[str, Any]) -> T:
    """Checks names and types, and turns a word such as "transe" into its choice."""
    if unknown := given.keys() - kind.__annotations__.keys():
        raise KgpError(f"there is no setting {min(unknown)}; there are {', '.join(kind.__annotations__)}")
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise KgpError(f"a setting is wrong: {error}") from error
