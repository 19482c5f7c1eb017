"""What the last run recorded about its sub-relations. Reading it needs no model."""

from __future__ import annotations

from typing import Any

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.papers import read_documents
from kgplatform.cypher.relations import RUN_KIND
from kgplatform.cypher.runs import Run, read_run
from kgplatform.embed.relations.elements import element_texts
from kgplatform.errors import KgpError
from kgplatform.structure import PAPER


def has_sub_relations(run: Run) -> bool:
    """A run on titles and abstracts alone gives vectors only."""
    return "meanings" in run.scores


def last_run(graph: Graph) -> Run:
    if (run := read_run(graph, RUN_KIND)) is None or not has_sub_relations(run):
        raise KgpError(
            "the graph has no sub-relations yet; run `kgp embed relations` on papers with full text first"
        )
    return run


def explain_relations(graph: Graph) -> list[dict[str, Any]]:
    """Each sub-relation with its share, its commonest kinds of element, and the text of typical pairs."""
    meanings = last_run(graph).scores["meanings"]
    documents = read_documents(graph, [*{pair["paper_id"] for row in meanings for pair in row["examples"]}])
    texts = {paper_id: dict(enumerate(element_texts(paper), PAPER)) for paper_id, paper in documents.items()}
    for meaning in meanings:
        meaning["examples"] = [
            pair | {"head_text": paper[pair["head"]], "tail_text": paper[pair["tail"]]}
            for pair in meaning["examples"]
            if (paper := texts.get(pair["paper_id"])) and {pair["head"], pair["tail"]} <= paper.keys()
        ]
    return meanings
