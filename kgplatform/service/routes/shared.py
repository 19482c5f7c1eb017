"""What the operations are given."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request

from kgplatform.analysis.library_map import Cartographer
from kgplatform.analysis.lookup import find_work
from kgplatform.cypher.graph import Graph
from kgplatform.errors import InputError
from kgplatform.service.jobs import Jobs
from kgplatform.service.limits import Limits
from kgplatform.service.queries import Queries

LONGEST_TEXT = 1000


@dataclass(frozen=True)
class Parts:
    graph: Graph
    jobs: Jobs
    queries: Queries
    cartographer: Cartographer
    limits: Limits


async def _parts(request: Request) -> Parts:
    return request.state.parts


Service = Annotated[Parts, Depends(_parts)]


def stored_paper(
    service: Service,
    paper: Annotated[
        str, Query(min_length=1, max_length=LONGEST_TEXT, description="Its id, DOI, arXiv id or title.")
    ],
) -> str:
    """Never a file of the server, as the same name would be on the command line."""
    try:
        return find_work(service.graph, paper)
    except InputError as error:
        raise HTTPException(404, str(error)) from error


PaperId = Annotated[str, Depends(stored_paper)]
