"""Reading the library."""

from __future__ import annotations

from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Query, Response
from msgspec import Struct

from kgplatform.analysis.library_map import LibraryMap
from kgplatform.analysis.search import Hit, search
from kgplatform.analysis.show import PaperView, show
from kgplatform.cypher import views
from kgplatform.cypher.papers import read_papers
from kgplatform.service.routes.shared import LONGEST_TEXT, PaperId, Service
from kgplatform.service.schemas import RecordResponse, returns
from kgplatform.subgraph import Subgraph
from kgplatform.suggestions import Suggestions, suggest

router = APIRouter(tags=["Library"])

Limit = Annotated[int, Query(ge=1, le=200)]


class Health(Struct, frozen=True):
    version: str
    graph_reachable: bool
    # Waiting or running, and the most that there may be.
    jobs: int
    most_jobs: int


@router.get("/health", responses=returns(Health), openapi_extra={"security": []})
def check_health(service: Service) -> Response:
    """Needs no token. The status is 503 while Neo4j cannot be reached."""
    reachable = views.is_reachable(service.graph)
    health = Health(version("kgplatform"), reachable, len(service.jobs), service.limits.jobs)
    return RecordResponse(health, 200 if reachable else 503)


@router.get("/search", responses=returns(list[Hit]))
def search_the_library(
    service: Service,
    q: Annotated[str, Query(min_length=1, max_length=LONGEST_TEXT, description='Words, "a phrase", -word.')],
    passages: Annotated[bool, Query(description="Find paragraphs, captions and tables.")] = False,
    meaning: Annotated[bool, Query(description="Compare text vectors instead of words.")] = False,
    limit: Limit = 20,
) -> Response:
    return RecordResponse(search(service.graph, q, passages=passages, meaning=meaning, limit=limit))


@router.get("/papers", responses=returns(views.Shelf))
def list_papers(
    service: Service, offset: Annotated[int, Query(ge=0, le=10**9)] = 0, limit: Limit = 20
) -> Response:
    """The papers that have a text or an abstract, the most cited first, and the size of the library."""
    return RecordResponse(views.shelf(service.graph, offset, limit))


@router.get("/paper", responses=returns(PaperView))
def read_a_paper(service: Service, paper: PaperId) -> Response:
    """What `kgp show --json` prints."""
    return RecordResponse(show(service.graph, paper))


@router.get("/subgraph", responses=returns(views.PaperGraphs))
def read_a_subgraph(service: Service, paper: PaperId) -> Response:
    """The paper's structure with its sub-relations, its concepts, and its citation neighbourhood."""
    return RecordResponse(views.paper_graphs(service.graph, paper))


@router.get("/suggestions", responses=returns(Suggestions))
def suggest_for_a_stored_paper(service: Service, paper: PaperId, limit: Limit = 20) -> Response:
    """Related work that the paper does not cite."""
    [(_, document, cited_ids)] = read_papers(service.graph, [paper])
    return RecordResponse(suggest(service.graph, Subgraph(document, paper, cited_ids), limit))


@router.get("/map", responses=returns(LibraryMap))
def map_the_library(service: Service) -> Response:
    """A place in the plane for each paper, near those with similar citation vectors."""
    return RecordResponse(service.cartographer.draw())
