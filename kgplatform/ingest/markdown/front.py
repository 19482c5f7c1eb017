"""The title, authors and abstract, and where the body starts."""

from __future__ import annotations

import re
from typing import NamedTuple

from kgplatform.ingest.labels import caption_label, heading_label
from kgplatform.ingest.markdown.chunks import Chunk, Form
from kgplatform.ingest.markdown.inline import plain
from kgplatform.ingest.names import is_anonymous, split_authors

_ABSTRACT = re.compile(r"(?i:a ?b ?s ?t ?r ?a ?c ?t|summary(?=\Z|:))(?:\s*[.:—–-]+\s*|\s*\Z|\s+(?=[A-Z]))")
_FIRST_SECTION = re.compile(r"introduction|background|overview|motivation|main\b", re.IGNORECASE)
_KEYWORDS = re.compile(r"(?:key ?words?|index terms|ccs concepts|acm reference format)\b", re.IGNORECASE)
_RUNNING_HEAD = re.compile(
    r"(?:published as|under review|preprint\b|arxiv:|submitted to|accepted (?:at|for|to)|proceedings of"
    r"|\d+\w\w conference on|(?:research|original|review) (?:article|paper)\Z|open access\Z)",
    re.IGNORECASE,
)
_AFFILIATION = re.compile(
    r"\b(?:univ|institut|department|dept|school|college|laborator|labs?\b|research|cent(?:er|re)\b|academy|inc\b"
    r"|faculty|technolog|science|engineering|google|microsoft|meta\b|deepmind|amazon|nvidia|group|hospital|equal"
    r"|correspond|affiliation|address|e-?mail|work\b|project|usa\b|china\b|ai\b|tech\b|corporation|team\b"
    r"|program|fund|foundation)",
    re.IGNORECASE,
)
_NOTE = re.compile(r"footnote(?:text)? ?\S{0,3}:|[*∗†‡]|correspond|equal contrib|\S+@\S+\Z", re.IGNORECASE)
_MARKS = re.compile(r"\\\(.*?\\\)|<sup>.*?</sup>|\$[^$]*\$|\[[\d\s-]+\]|\d[\d,]*|[*∗†‡§¶]+(?=[\s,]|\Z)")
_AUTHOR_MARK = re.compile(r"\{\}\^|<sup>|\S  +\S")
_NEXT_AUTHOR = re.compile(r"&(?:amp;)?(?=\w)|\\[Aa](?:nd|ND)")
_JOINING_WORDS = frozenset(
    {
        "a",
        "an",
        "and",
        "as",
        "at",
        "by",
        "for",
        "from",
        "in",
        "of",
        "on",
        "the",
        "through",
        "to",
        "via",
        "with",
    }
    | {"without", "using", "under"}
)
_TITLE_WORD = re.compile(r"(?:tions?|[a-z]{3}[^\Wjmpqx]ing|ments?|odels?|ity|ics|orks|ysis|ithms?|ems)\b")
_NOT_IN_NAMES = re.compile(r":|\b(?!I+\b)[A-Z]{3,}\b|\b(?:UC|SE|AG)\b|\b(?:with|at|of)\b")
# Longer text before the first section is prose, not an author block.
_PROSE_WORDS = 30
_MOST_FRONT_CHUNKS = 150


class Front(NamedTuple):
    title: str | None
    authors: tuple[str, ...]
    abstract: str | None
    body: list[Chunk]


def read_front(chunks: list[Chunk]) -> Front:
    head = chunks[:_MOST_FRONT_CHUNKS]
    texts = [plain(chunk.text) if chunk.form in (Form.HEADING, Form.TEXT) else "" for chunk in head]
    section_at = next((i for i, text in enumerate(texts) if _opens_body(head[i], text, i)), None)
    # A title may open with the word "Abstract".
    abstract_at = next(
        (
            i
            for i, text in enumerate(texts[:section_at])
            if _ABSTRACT.match(text) and (i or not 10 < len(text) < 200)
        ),
        None,
    )
    prose_at = next((i for i, text in enumerate(texts[:section_at]) if _is_prose(text)), None)
    later_heading = next((i for i, chunk in enumerate(head) if i and chunk.form is Form.HEADING), None)
    ends = (abstract_at, prose_at, section_at, later_heading, min(1, len(head)))
    end = next(index for index in ends if index is not None)
    if abstract_at is None and section_at is None and later_heading is not None:
        end = min(end, later_heading)

    lines = [
        (chunk, text)
        for chunk, text in zip(head[:end], texts, strict=False)
        if text and not _RUNNING_HEAD.match(text)
    ]
    title, author_lines = _title(lines)
    floats = [chunk for chunk, text in zip(head[:end], texts, strict=False) if caption_label(text)]
    abstract, body = None, chunks[end:]
    if abstract_at is not None or (section_at is not None and end == prose_at):
        abstract, body = _abstract(body)
    return Front(
        title,
        _authors([chunk.text for chunk in author_lines if chunk not in floats]),
        abstract,
        floats + body,
    )


def _opens_body(chunk: Chunk, text: str, index: int) -> bool:
    if chunk.form is not Form.HEADING:
        return False
    printed = heading_label(text)
    if printed and printed.label in ("1", "I") and not _AFFILIATION.search(text):
        return True
    return _FIRST_SECTION.match(text) is not None and (index > 0 or " " not in text)


def _is_prose(text: str) -> bool:
    words = text.split()
    return len(words) >= _PROSE_WORDS and 2 * sum(word.isalpha() and word.islower() for word in words) > len(
        words
    )


def _title(lines: list[tuple[Chunk, str]]) -> tuple[str | None, list[Chunk]]:
    """The title, which Nougat may break over paragraphs, and the chunks after it."""
    if not lines:
        return None, []
    at = next(
        (
            i
            for i, (chunk, _) in enumerate(lines[:3])
            if chunk.form is Form.HEADING and (not i or chunk.level == 1)
        ),
        0,
    )
    title = lines[at][1]
    rest = lines[at + 1 :]
    while rest and not _AUTHOR_MARK.search(rest[0][0].text) and _continues_title(title, rest[0][1]):
        title += " " + rest.pop(0)[1]
    return title.rstrip("*∗†‡ "), [chunk for chunk, _ in rest]


def _continues_title(title: str, line: str) -> bool:
    if is_anonymous(line) or "@" in line or len(line) > 120 or len(title) > 200:
        return False
    if title.endswith((":", ",", "-")) or title.rpartition(" ")[2].lower() in _JOINING_WORDS:
        return True
    first, *rest = line.split()
    if (first.islower() and first != "and") or first.lower() in _JOINING_WORDS - {"a", "an", "and", "to"}:
        return True
    is_wordy = any(word in _JOINING_WORDS - {"and"} for word in rest) or _TITLE_WORD.search(line)
    return bool(is_wordy) and "," not in line and not _AFFILIATION.search(line)


def _authors(block: list[str]) -> tuple[str, ...]:
    """The names among the lines of an author block, between affiliations, addresses and notes."""
    lines = [line.strip() for line in "\n".join(block).split("\n") if line.strip()]
    names: list[str] = []
    expected = True
    for line, following in zip(lines, [*lines[1:], "@"], strict=False):
        for place, part in enumerate(_NEXT_AUTHOR.split(line)):
            text = plain(_MARKS.sub(",", re.sub(r"\s{2,}", ", ", part.replace("**", "  ").strip()))).strip(
                ", "
            )
            if is_anonymous(text):
                return ()
            found = _names(text)
            # A place looks like a name too, but it ends an entry, where a name opens one.
            stands_alone = found == [text] and "@" not in following
            is_affiliation = _MARKS.match(part.strip().removeprefix("**")) or _NOTE.match(text)
            if place or (not is_affiliation and (expected or stands_alone)):
                names += found
                expected = len(found) > 1 or (expected and not text)
            expected = (expected and not _AFFILIATION.search(text)) or "@" in text
    return tuple(dict.fromkeys(names))


def _names(line: str) -> list[str]:
    """The names that open a line. An affiliation may run on after them."""
    names = []
    for piece in re.split(r"[,;&·+]|\band\b", line):
        words = piece.split()
        if _AFFILIATION.search(piece) or "@" in piece:
            if len(words) > 4 and not _AFFILIATION.search(" ".join(words[:2])) and "@" in piece:
                names.append(" ".join(words[: 3 if words[1].endswith(".") else 2]))
            break
        is_capitalised = 2 <= len(words) <= 5 and words[0][0].isupper() and words[-1][0].isupper()
        if is_capitalised and (piece.isupper() or not _NOT_IN_NAMES.search(piece)):
            names += split_authors(piece)
    return names


def _abstract(chunks: list[Chunk]) -> tuple[str | None, list[Chunk]]:
    """The abstract that opens `chunks`, and the body: floats beside the abstract belong to it."""
    paragraphs: list[str] = []
    floats = []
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
        elif text and not closed and not _NOTE.match(text):
            paragraphs.append(text)
    return " ".join(paragraphs) or None, floats
