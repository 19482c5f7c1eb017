"""The title, authors and abstract, and where the body starts."""

from __future__ import annotations

import re
from typing import NamedTuple

from kgplatform.ingest.labels import caption_label, heading_label
from kgplatform.ingest.markdown.authors import AFFILIATION, NOTE, read_authors
from kgplatform.ingest.markdown.chunks import Chunk, Form
from kgplatform.ingest.markdown.inline import plain
from kgplatform.ingest.names import is_anonymous

_ABSTRACT = re.compile(r"(?i:a ?b ?s ?t ?r ?a ?c ?t|summary(?=\Z|:))(?:\s*[.:—–-]+\s*|\s*\Z|\s+(?=[A-Z]))")
_FIRST_SECTION = re.compile(r"introduction|background|overview|motivation|main\b", re.IGNORECASE)
_KEYWORDS = re.compile(r"(?:key ?words?|index terms|ccs concepts|acm reference format)\b", re.IGNORECASE)
_RUNNING_HEAD = re.compile(
    r"(?:published as|under review|preprint\b|arxiv:|submitted to|accepted (?:at|for|to)|proceedings of"
    r"|\d+\w\w conference on|(?:research|original|review) (?:article|paper)\Z|open access\Z)",
    re.IGNORECASE,
)
_AUTHOR_MARK = re.compile(r"\{\}\^|<sup>|\S  +\S")
_JOINING_WORD = re.compile("an?|as|at|by|for|from|in|of|on|the|through|to|via|with|without|using|under")
_TITLE_WORD = re.compile(r"(?:tions?|[a-z]{3}[^\Wjmpqx]ing|ments?|odels?|ity|ics|orks|ysis|ithms?|ems)\b")
# Longer text before the first section is prose, not an author block.
_PROSE_WORDS = 30
_LONGEST_TITLE = 200
# After more paragraphs than this, "Summary" heads a section and not the abstract.
_MOST_NOTES = 1
_MOST_FRONT_CHUNKS = 150


class Front(NamedTuple):
    title: str | None
    authors: tuple[str, ...]
    abstract: str | None
    body: list[Chunk]


def read_front(chunks: list[Chunk]) -> Front:
    head = chunks[:_MOST_FRONT_CHUNKS]
    section = next((index for index, chunk in enumerate(head) if _opens_body(chunk, index)), None)
    head = head[:section]
    texts = [plain(chunk.text) if chunk.form in (Form.HEADING, Form.TEXT) else "" for chunk in head]
    end, has_abstract = _end_of_author_block(head, texts, section is not None)
    lines = [(chunk, text) for chunk, text in zip(head[:end], texts, strict=False) if text]
    captions = [chunk for chunk, text in lines if caption_label(text)]
    title, rest = _title(
        [line for line in lines if not (_RUNNING_HEAD.match(line[1]) or caption_label(line[1]))]
    )
    abstract, body = _abstract(chunks[end:]) if has_abstract else (None, chunks[end:])
    return Front(title, read_authors([chunk.text for chunk in rest]), abstract, captions + body)


def _end_of_author_block(head: list[Chunk], texts: list[str], has_section: bool) -> tuple[int, bool]:
    """The index of the chunk after it, and whether an abstract starts there."""
    front = list(enumerate(texts))
    # The first chunk may be a title that reads like a sentence, or opens with the word "Abstract".
    prose = [i for i, text in front if _is_prose(text) and (i or len(text) > _LONGEST_TITLE)]
    for index, text in front:
        if _ABSTRACT.match(text) and (index or not len("Abstract: ") < len(text) < _LONGEST_TITLE):
            if sum(at < index and len(texts[at]) > _LONGEST_TITLE for at in prose) <= _MOST_NOTES:
                return index, True
            break
    if prose:
        is_headed = prose[0] > 1 and head[prose[0] - 1].form is Form.HEADING
        return prose[0] - is_headed, has_section and not is_headed
    headings = [i for i, chunk in enumerate(head) if i and chunk.form is Form.HEADING]
    return len(head) if has_section else next(iter(headings), 1), False


def _opens_body(chunk: Chunk, index: int) -> bool:
    if chunk.form is not Form.HEADING:
        return False
    text = plain(chunk.text)
    printed = heading_label(text)
    if printed and printed.label in ("1", "I") and not AFFILIATION.search(text):
        return True
    return _FIRST_SECTION.match(text) is not None and (index > 0 or " " not in text)


def _is_prose(text: str) -> bool:
    words = text.split()
    is_sentence = text.endswith(".") and not NOTE.match(text) and not AFFILIATION.search(text)
    is_lower = 2 * sum(word.islower() and word.rstrip(".,").isalpha() for word in words) > len(words)
    return is_lower and (is_sentence or len(words) >= _PROSE_WORDS)


def _title(lines: list[tuple[Chunk, str]]) -> tuple[str | None, list[Chunk]]:
    """The title, which Nougat may break over paragraphs, and the chunks after it."""
    if not lines:
        return None, []
    # A journal's name may stand above the title.
    at = (
        0 if lines[0][0].level else next((i for i, (chunk, _) in enumerate(lines[:3]) if chunk.level == 1), 0)
    )
    title = lines[at][1]
    rest = lines[at + 1 :]
    while rest and not _AUTHOR_MARK.search(rest[0][0].text) and _continues_title(title, rest[0][1]):
        title += " " + rest.pop(0)[1]
    return title.rstrip("*∗†‡ "), [chunk for chunk, _ in rest]


def _continues_title(title: str, line: str) -> bool:
    if is_anonymous(line) or "@" in line or len(line) > 120 or len(title) > _LONGEST_TITLE:
        return False
    first, *rest = line.split()
    if title.endswith((":", ",", "-", " and")) or _JOINING_WORD.fullmatch(title.rpartition(" ")[2].lower()):
        return True
    if (first.islower() and first != "and") or (len(first) > 2 and _JOINING_WORD.fullmatch(first.lower())):
        return True
    is_wordy = any(map(_JOINING_WORD.fullmatch, rest)) or _TITLE_WORD.search(line)
    return bool(is_wordy) and "," not in line and not AFFILIATION.search(line)


def _abstract(chunks: list[Chunk]) -> tuple[str | None, list[Chunk]]:
    """The abstract that opens `chunks`, and the body: floats beside the abstract belong to it."""
    paragraphs: list[str] = []
    floats: list[Chunk] = []
    closed = False
    is_headed = any(chunk.form is Form.HEADING for chunk in chunks[1:_MOST_FRONT_CHUNKS])
    for index, chunk in enumerate(chunks):
        text = plain(chunk.text)
        if index == 0 and (word := _ABSTRACT.match(text)):
            text = text[word.end() :]
        elif _KEYWORDS.match(text):
            closed = True
        elif chunk.form is Form.HEADING or (paragraphs and not is_headed) or len(paragraphs) > 5:
            return " ".join(paragraphs) or None, floats + chunks[index:]
        if (
            chunk.form not in (Form.HEADING, Form.TEXT, Form.ITEM)
            or caption_label(text)
            or (closed and _is_prose(text) and not _KEYWORDS.match(text))
        ):
            floats.append(chunk)
        elif text and not closed and not NOTE.match(text):
            paragraphs.append(text)
    return " ".join(paragraphs) or None, floats
