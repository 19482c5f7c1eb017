"""Cypher and the saved queries."""

from __future__ import annotations

from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException, Response
from pydantic import BaseModel, Field

from kgplatform.analysis.saved import SAVED, SavedQuery
from kgplatform.cypher.guarded import Rows
from kgplatform.service.routes.shared import Service
from kgplatform.service.schemas import RecordResponse, returns

router = APIRouter(tags=["Queries"])


class CypherRequest(BaseModel):
    cypher: str = Field(min_length=1, max_length=20_000)
    parameters: dict[str, Any] = Field({}, description="A value for each `$name`.")


@router.post("/cypher", responses=returns(Rows))
def run_cypher(service: Service, query: CypherRequest) -> Response:
    """Within limits of time and size. It cannot write, administer the server, or read files and URLs."""
    return RecordResponse(service.queries.cypher(query.cypher, query.parameters))


@router.get("/queries", responses=returns(list[SavedQuery]))
async def list_saved_queries() -> Response:
    return RecordResponse(list(SAVED.values()))


@router.post("/queries/{name}", responses=returns(Rows))
def run_a_saved_query(
    service: Service, name: str, parameters: Annotated[dict[str, str | int] | None, Body()] = None
) -> Response:
    """The body holds its parameters. Papers and concepts may be given by name."""
    if name not in SAVED:
        raise HTTPException(404, f"There is no such saved query. There are: {', '.join(SAVED)}.")
    return RecordResponse(service.queries.saved(name, parameters or {}))
