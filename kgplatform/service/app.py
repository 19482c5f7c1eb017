"""The FastAPI application."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles

from kgplatform.analysis.library_map import Cartographer
from kgplatform.cypher.graph import Graph, UnreachableError
from kgplatform.cypher.guard import RefusedError
from kgplatform.errors import KgpError
from kgplatform.service.access import Access, Gate
from kgplatform.service.jobs import BusyError, Jobs
from kgplatform.service.limits import REQUEST_BYTES, Limits
from kgplatform.service.queries import Queries
from kgplatform.service.routes import console, jobs, library
from kgplatform.service.routes.shared import Parts
from kgplatform.service.schemas import Fault, RecordResponse, with_records
from kgplatform.service.worker import Worker
from kgplatform.service.workshop import Workshop

_PAGE = Path(__file__).parent / "page"
_STATUS = {BusyError: 429, RefusedError: 403, UnreachableError: 503}


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        description = with_records(super().openapi())
        token = {"type": "http", "scheme": "bearer", "description": "KGP_TOKEN, if the service has one."}
        description["components"]["securitySchemes"] = {"token": token}
        return description | {"security": [{"token": []}, {}]}


def create_app(
    graph: Graph, access: Access, limits: Limits, workshop: Callable[[], Workshop] = Workshop
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Parts]]:
        queue = Jobs(Worker(workshop, background=True), limits)
        working = asyncio.create_task(queue.work())
        with closing(Queries(limits)) as queries:
            try:
                yield {"parts": Parts(graph, queue, queries, Cartographer(graph), limits)}
            finally:
                working.cancel()
                await asyncio.wait([working])

    app = _App(
        title="kgplatform",
        summary="Draft reviews, and search and query a library of papers.",
        version=version("kgplatform"),
        lifespan=lifespan,
        max_body_size=REQUEST_BYTES,
        # FastAPI's own pages come from a CDN, and its telemetry would record requests about submissions.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={KgpError: _explain, RequestValidationError: _explain_invalid},
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(Gate, access=access)
    for topic in (jobs, library, console):
        app.include_router(topic.router, prefix="/api")
    app.add_route("/docs", lambda _: RedirectResponse("./#/api"), include_in_schema=False)
    app.mount("/", StaticFiles(directory=_PAGE, html=True))
    return app


async def _explain(_: Request, error: KgpError) -> Response:
    headers = {"Retry-After": str(error.retry_after)} if isinstance(error, BusyError) else None
    return RecordResponse(Fault(str(error)), _STATUS.get(type(error), 400), headers)


async def _explain_invalid(_: Request, error: RequestValidationError) -> Response:
    """In the shape of every other error, and without repeating the input."""
    faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
    return RecordResponse(Fault("; ".join(faults)), 422)
