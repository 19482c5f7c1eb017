"""What a worker process keeps between tasks: its connection to the graph, and the models."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kgplatform.cypher.graph import Graph, connect

if TYPE_CHECKING:
    from kgplatform.document import Document
    from kgplatform.generate.draft import Draft
    from kgplatform.generate.review import Drafter


class Workshop:
    # The worker sets these two: a folder that lasts as long as the task, and where its progress goes.
    scratch: Path
    announce: Callable[[str], object]

    @cached_property
    def graph(self) -> Graph:
        return connect()

    @cached_property
    def drafter(self) -> Drafter:
        self.announce("Loading the model")
        from kgplatform.generate.review import Drafter

        return Drafter(self.graph)

    def draft(self, document: Document, paper_id: str | None) -> Draft:
        """Of a stored paper or, without `paper_id`, of one that stays out of the graph."""
        from kgplatform.context import file_subgraphs, stored_subgraphs

        drafter = self.drafter
        self.announce("Finding its concepts and references")
        graph = self.graph
        [subgraph] = stored_subgraphs(graph, [paper_id]) if paper_id else file_subgraphs(graph, [document])
        return drafter.draft(subgraph, self.announce)
