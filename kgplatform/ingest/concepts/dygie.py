"""DyGIE's JSON lines, the format of SciERC: word offsets count through the document, ends inclusive."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from kgplatform.errors import InputError
from kgplatform.ingest.concepts.annotation import (
    ENTITY_TYPES,
    RELATION_TYPES,
    Annotation,
    Example,
    Mention,
    Passage,
    Relation,
)
from kgplatform.ingest.files import read_text, suffix

_TREEBANK_ESCAPES = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"``": '"', "''": '"', "`": "'"},
}


class _Text(msgspec.Struct):
    sentences: list[list[str]]


class _Gold(msgspec.Struct):
    ner: list[list[tuple[int, int, str]]]
    relations: list[list[tuple[int, int, int, int, str]]] = []
    clusters: list[list[tuple[int, int]]] = []


def is_dygie(path: Path) -> bool:
    """By its first line, since SciERC and lists of papers share their file endings."""
    if suffix(path) not in (".json", ".jsonl", ".ndjson") or not path.is_file():
        return False
    try:
        msgspec.json.decode(read_text(path).lstrip().partition("\n")[0], type=_Text)
    except (InputError, msgspec.MsgspecError):
        return False
    return True


def split_file(data: Path, split: str) -> Path:
    """`data` itself, or the file of that split if it is a folder."""
    if not data.is_dir():
        return data
    for name in (f"{split}.jsonl", f"{split}.json"):
        if (data / name).is_file():
            return data / name
    raise InputError(data, f"the folder has no {split}.jsonl; name a file of DyGIE JSON lines")


def read_records(path: Path) -> list[tuple[dict[str, Any], Passage]]:
    """Each line as it stands, with its text. The gold fields are not looked at."""
    return [(record, passage) for _, record, passage in _lines(path)]


def read_examples(path: Path) -> list[Example]:
    examples = []
    for number, record, passage in _lines(path):
        try:
            annotation = _annotation(msgspec.convert(record, _Gold), passage)
        except ValueError as error:
            raise InputError(path, f"line {number} has no usable labels: {error}") from error
        if passage.words:
            examples.append(Example(passage, annotation))
    if not examples:
        raise InputError(path, "holds no labelled text")
    return examples


def predicted_fields(passage: Passage, annotation: Annotation) -> dict[str, Any]:
    entities: list[list[Any]] = [[] for _ in passage.sentences]
    relations: list[list[Any]] = [[] for _ in passage.sentences]
    for span, kind, _ in annotation.mentions:
        entities[passage.sentence_of[span[0]]].append([*span, kind])
    for head, tail, kind, _ in annotation.relations:
        relations[passage.sentence_of[head[0]]].append([*head, *tail, kind.replace("_", "-")])
    return {
        "predicted_ner": entities,
        "predicted_relations": relations,
        "predicted_clusters": annotation.clusters,
    }


def _lines(path: Path) -> Iterator[tuple[int, dict[str, Any], Passage]]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = msgspec.json.decode(line)
            sentences = msgspec.convert(record, _Text).sentences
        except msgspec.MsgspecError as error:
            raise InputError(path, f"line {number} is not DyGIE JSON: {error}") from error
        yield number, record, Passage([[_TREEBANK_ESCAPES.get(w, w) for w in words] for words in sentences])


def _annotation(gold: _Gold, passage: Passage) -> Annotation:
    mentions = [Mention((first, last), kind) for row in gold.ner for first, last, kind in row]
    relations = [
        Relation((a, b), (c, d), kind.upper().replace("-", "_"))
        for row in gold.relations
        for a, b, c, d, kind in row
    ]
    unknown = {m.type for m in mentions} - set(ENTITY_TYPES) | {r.type for r in relations} - set(
        RELATION_TYPES
    )
    if unknown:
        raise ValueError(f"SciERC has no type {min(unknown)}")
    for (first, last), _, _ in mentions:
        if not 0 <= first <= last < len(passage.words):
            raise ValueError(f"the span {first}-{last} is outside the text")
    return Annotation(mentions, relations, gold.clusters)
