"""Turn scientific papers into a Neo4j graph and draft peer reviews from it. docs/python.md is the manual."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kgplatform.document import Document
    from kgplatform.errors import InputError, KgpError
    from kgplatform.ingest.reading import parse
    from kgplatform.library import Library

__all__ = ["Document", "InputError", "KgpError", "Library", "parse"]

_MODULES = {
    "Document": "document",
    "InputError": "errors",
    "KgpError": "errors",
    "Library": "library",
    "parse": "ingest.reading",
}


def __getattr__(name: str) -> Any:
    # On first use, since the command line imports this package too and must start quickly.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
