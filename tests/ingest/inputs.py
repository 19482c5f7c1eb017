"""Writing input files, and reading them back as a user's command would."""

import json

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.sources import find_sources, read_source


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(*paths):
    """The documents and the errors."""
    results = [result for source in find_sources(paths) for result in read_source(source)]
    errors = [result for result in results if isinstance(result, InputError)]
    assert not [error for error in errors if "the reader failed" in error.cause]
    return [result for result in results if isinstance(result, Document)], errors


def read_clean(*paths):
    documents, errors = read(*paths)
    assert not errors
    return documents


def marked(block, markers):
    """The text that each citation or cross-reference covers."""
    return [block.text[marker.start : marker.end] for marker in markers]
