"""The few suggestions that are strong enough to stand in a review."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from kgplatform.cypher.graph import Graph
from kgplatform.generate.draft import Evidence, Finding
from kgplatform.generate.findings.paper_text import first_mention
from kgplatform.suggestions.listing import short_citation
from kgplatform.suggestions.neighbourhood import CLOSE, Neighbourhood
from kgplatform.suggestions.ranking import suggestions_around

_CONSIDERED = 20
_MOST_REPORTED = 3
_LEAST_CITING = 2
_LEAST_SHARE_CITING = 0.3
_CITING_SHOWN = 2


def missing_related_work(graph: Graph, around: Neighbourhood) -> list[Finding]:
    return list(islice(_strong_suggestions(graph, around), _MOST_REPORTED))


def _strong_suggestions(graph: Graph, around: Neighbourhood) -> Iterator[Finding]:
    close = {paper.listing.id: paper.listing for paper in around.closest(CLOSE)}
    if not close:
        return
    for suggestion in islice(suggestions_around(graph, around), _CONSIDERED):
        citing = [close[id] for id in suggestion.cited_by if id in close]
        is_usual = len(suggestion.cited_by) >= _LEAST_SHARE_CITING * len(around.closest())
        if suggestion.id in close or (len(citing) >= _LEAST_CITING and (is_usual or suggestion.named_as)):
            name = suggestion.named_as
            evidence = (
                *(first_mention(around.profile.document, rf"(?<!\w){re.escape(name)}(?!\w)") if name else ()),
                Evidence(suggestion.title, paper_id=suggestion.id),
                *(Evidence(paper.title or paper.id, paper_id=paper.id) for paper in citing[:_CITING_SHOWN]),
            )
            text = f"The paper does not cite {short_citation(suggestion)}: {suggestion.reason}."
            yield Finding("missing_related_work", text, evidence)
