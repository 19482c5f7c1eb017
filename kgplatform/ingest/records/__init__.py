"""JSON and JSON lines: each record's keys tell which catalogue, parser or review corpus wrote it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import ValidationError
from msgspec.structs import replace

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.companions import id_from_name
from kgplatform.ingest.files import NotPapers, read_text, suffix
from kgplatform.ingest.records import openalex, reviews, s2orc, science_parse, semantic_scholar

_LAYOUTS = (openalex, semantic_scholar, s2orc, science_parse, reviews)
# An API's answer holds its records under one of these.
_PAGE_KEYS = ("results", "data", "recommendedPapers", "papers")
_UNKNOWN = (
    "not in the JSON layout of S2ORC, Science Parse, OpenAlex, Semantic Scholar, PeerRead or ASAP-Review"
)
_RECORD_A_LINE = re.compile(r"\s*\{[^\n]*\}[ \t]*\n\s*\{")
_LINE = re.compile(r"^.*$", re.MULTILINE)
# PDF parsers leave halves of surrogate pairs, which no database will store.
_SURROGATE = re.compile(r"\\(?:(\\|u[dD][89abAB]..\\u[dD][c-fC-F]..)|u[dD][89a-fA-F]..)")


def read_json(path: Path) -> Iterator[Document | InputError]:
    known = False
    # Held back until a record shows that this is a file of papers at all.
    strangers: list[InputError] = []
    for place, record in _records(path):
        if isinstance(record, InputError):
            yield record
            continue
        layout = next(
            (each for each in _LAYOUTS if isinstance(record, dict) and each.recognises(record)), None
        )
        if layout is None:
            strangers.append(InputError(path, f"{place}{_UNKNOWN}"))
            continue
        known = True
        try:
            documents = layout.read(record, str(path))
        except ValidationError as error:
            yield InputError(path, f"{place}{error}")
            continue
        for document in documents:
            # PeerRead names the text and the reviews of a paper after its id, and may not repeat it inside.
            is_part = layout is science_parse or (
                layout is reviews and (document.reviews or not document.title)
            )
            if is_part and not place and not document.id:
                document = replace(document, id=id_from_name(path))
            if document.id or document.title or document.doi or document.arxiv_id or document.external_ids:
                yield document
            else:
                yield InputError(path, f"{place}the record has no title or id")
    if strangers and not known:
        raise NotPapers(path, _UNKNOWN)
    yield from strangers


def _records(path: Path) -> Iterator[tuple[str, Any]]:
    """Each record, or the error in its place, with the words that locate it in the file."""
    text = read_text(path)
    if "\\ud" in text or "\\uD" in text:
        text = _SURROGATE.sub(lambda match: match[0] if match[1] else "\ufffd", text)
    if not _RECORD_A_LINE.match(text) and (suffix(path) == ".json" or text.lstrip().startswith(("[", "{\n"))):
        yield from _unpack(_decode(path, text, 1), "")
        return
    for number, line in enumerate(_LINE.finditer(text), 1):
        if line[0].strip():
            yield from _unpack(_decode(path, line[0], number), f"line {number}: ")


def _decode(path: Path, text: str, line: int) -> Any:
    try:
        # Python writes NaN where JSON has null.
        return json.loads(text, parse_constant=lambda _: None, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {line + error.lineno - 1}"
        return InputError(
            path, f"{where}: not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
        )
    except RecursionError:
        return InputError(path, f"line {line}: the JSON is nested too deeply")
    except ValueError:
        return InputError(path, f"line {line}: a number has too many digits")


def _unpack(value: Any, place: str) -> Iterator[tuple[str, Any]]:
    page = value
    if isinstance(value, dict):
        lists = (value[key] for key in _PAGE_KEYS if isinstance(value.get(key), list))
        page = value if any(layout.recognises(value) for layout in _LAYOUTS) else next(lists, value)
    if not isinstance(page, list):
        yield place, value
        return
    for number, record in enumerate(page, 1):
        # Semantic Scholar answers null for an id that it does not know.
        if record is not None:
            yield f"{place}record {number}: ", record
