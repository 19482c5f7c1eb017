"""Listening on a port."""

from __future__ import annotations

import logging
import mimetypes
import os
import socket
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from kgplatform.cypher.graph import connect
from kgplatform.cypher.search import await_search_indexes
from kgplatform.errors import KgpError
from kgplatform.service.access import Access
from kgplatform.service.app import create_app
from kgplatform.service.limits import Limits

log = logging.getLogger(__name__)

# Windows may have it registered as plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")


def serve(access: Access, port: int, limits: Limits) -> None:
    """Returns when the process is interrupted."""
    with listen(access.host, port) as listener, connect() as graph:
        await_search_indexes(graph)
        host = f"[{access.host}]" if ":" in access.host else access.host
        log.info("Serving at http://%s:%d (Ctrl-C stops it)", host, listener.getsockname()[1])
        with suppress(KeyboardInterrupt):
            server_for(create_app(graph, access, limits)).run([listener])


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise KgpError(f"cannot listen on {host}, port {port}: {cause}; see --host and --port") from error
    # Else each answer on a connection that is kept open waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        # What somebody searches for can give away what they review.
        access_log=False,
        log_level="warning",
        ws="none",
        proxy_headers=False,
        server_header=False,
        # A stream of progress would keep the server up for as long as its job runs.
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
