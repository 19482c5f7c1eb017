"""The real service on a free port, and a library for it."""

import threading
import time
from contextlib import contextmanager

import httpx2

from kgplatform.cypher.graph import connect
from kgplatform.service.access import Access
from kgplatform.service.app import create_app
from kgplatform.service.limits import Limits
from kgplatform.service.server import listen, server_for
from kgplatform.service.workshop import Workshop

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script> & <b>bold</b>'


@contextmanager
def serving(workshop=Workshop, token=None, **limits):
    """Gives a client of it."""
    with listen("127.0.0.1", 0) as listener, connect() as graph:
        server = server_for(create_app(graph, Access(token=token), Limits(**limits), workshop))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            with httpx2.Client(base_url=address, timeout=300, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
