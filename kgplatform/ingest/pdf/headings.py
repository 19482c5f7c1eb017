"""The section tree: headings that run into their paragraph, and each heading's number and level."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from kgplatform.document import Kind
from kgplatform.ingest.labels import ROMAN, HeadingLabel, heading_label
from kgplatform.ingest.pdf.characters import LOWER, RAISE
from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import Cues
from kgplatform.ingest.pdf.drafts import Draft
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.lines import Line
from kgplatform.ingest.pdf.phrases import BULLET, KEYWORDS, THEOREM, name_of
from kgplatform.ingest.pdf.printed import Bookmark
from kgplatform.text import squash

_LONGEST_RUN_IN = 160
_NUMBERED_RUN_IN = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? [^.:]{3,150}[.:](?=\s|$)")


class _Look(NamedTuple):
    """Ordered from the least prominent to the most."""

    own_line: bool
    size: float
    capitals: bool
    bold: bool
    upright: bool


def title_key(text: str) -> str:
    """What a heading and its bookmark have in common."""
    numbered = heading_label(text)
    return squash(numbered.rest if numbered and numbered.rest else text)


def apply_bookmarks(chunks: list[Chunk], cues: list[Cues], bookmarks: list[Bookmark]) -> None:
    """Make a heading of each chunk of the body that a bookmark names on its page."""
    wanted = {(bookmark.page, title_key(bookmark.title)) for bookmark in bookmarks}
    pages = {page for page, _ in wanted}
    found: dict[tuple[int, str], list[int]] = defaultdict(list)
    for i, chunk in enumerate(chunks):
        key = title_key(chunk.text) if chunk.sheet.page in pages and len(chunk.text) < 200 else ""
        if len(key) > 2 and (chunk.sheet.page, key) in wanted:
            found[chunk.sheet.page, key].append(i)
    start = next((i for i, chunk in enumerate(chunks) if chunk.role in (Role.PARAGRAPH, Role.HEADING)), 0)
    for places in found.values():
        if all(chunks[i].role != Role.HEADING for i in places):
            i = max(places, key=lambda i: chunks[i].size)
            settled = chunks[i].role in (Role.CAPTION, Role.ABSTRACT, Role.TITLE)
            if i >= start and not settled and not cues[i] & {"keywords", "abstract word", "caption"}:
                chunks[i].role = Role.HEADING


def finish_headings(drafts: list[Draft], layout: Layout, bookmarks: list[Bookmark]) -> list[Draft]:
    drafts, run_in = _split_run_ins(drafts, layout, bookmarks)
    headings = [draft for draft in drafts if draft.kind == Kind.HEADING]
    texts = [" ".join(line.text for line in heading.lines) for heading in headings]
    looks = [
        _look(heading, text, heading not in run_in) for heading, text in zip(headings, texts, strict=True)
    ]
    _number(headings, texts)
    _level_unnumbered(headings, texts, looks, bookmarks)
    dropped = {
        heading for heading, text in zip(headings, texts, strict=True) if name_of(text) == "references"
    }
    return [draft for draft in drafts if draft not in dropped]


def _split_run_ins(
    drafts: list[Draft], layout: Layout, bookmarks: list[Bookmark]
) -> tuple[list[Draft], set[Draft]]:
    """Where sections are numbered, only a numbered lead-in is one; elsewhere it takes a recurring style."""
    leads = {
        draft: lead for draft in drafts if draft.kind == Kind.PARAGRAPH and (lead := _lead(draft, layout))
    }
    own_line = [draft.lines[0].text for draft in drafts if draft.kind == Kind.HEADING]
    numbered_paper = sum(bool(heading_label(text)) for text in own_line) > 0.4 * len(own_line)
    closed = {
        draft for draft, lead in leads.items() if lead[-1] in ".:" or _ends_before_sentence(draft, lead)
    }
    styles = Counter(draft.lines[0].first_style for draft in closed)
    marked = {(bookmark.page, title_key(bookmark.title)) for bookmark in bookmarks}
    result, run_in = [], set()
    for draft in drafts:
        if lead := leads.get(draft):
            numbered = heading_label(lead)
            style = draft.lines[0].first_style
            recurs = draft in closed and styles[style] >= (2 if style.bold else 3) and not numbered
            stock = name_of(lead) == "closing" and lead[-1] in ".:"
            if (
                (numbered and numbered.depth > 1)
                or (
                    (draft.lines[0].sheet.page, title_key(lead)) in marked
                    and not (numbered_paper and not numbered)
                )
                or (recurs and not numbered_paper and not stock)
            ):
                head, draft.lines = _split(draft.lines, len(lead))
                result.append(Draft(Kind.HEADING, head))
                run_in.add(result[-1])
        if draft.lines or not lead:
            result.append(draft)
    return result, run_in


def _ends_before_sentence(draft: Draft, lead: str) -> bool:
    rest = " ".join(line.text for line in draft.lines[:4])[len(lead) :].lstrip()
    return draft.lines[0].first_style.bold and " " in lead and rest[:1].isupper()


def _lead(draft: Draft, layout: Layout) -> str | None:
    """The emphasised words that open a paragraph."""
    first = draft.lines[0]
    if not layout.stands_out(first.first_style) or first.first_style.monospaced or BULLET.match(first.text):
        return None
    text = " ".join(line.text for line in draft.lines[:4]).replace("\t", " ")
    if THEOREM.match(text) or KEYWORDS.match(text) or text[0].islower():
        return None
    if match := _NUMBERED_RUN_IN.match(text):
        return match[0]
    length = 0
    for line in draft.lines[:3]:
        if line.first_style.face != first.first_style.face:
            break
        length += line.lead + line.uniform
        if not line.uniform:
            break
    lead = text[:length].rstrip()
    if text[len(lead) : len(lead) + 1] in (".", ":"):
        lead = text[: len(lead) + 1]
    return lead if 3 < len(lead) < _LONGEST_RUN_IN else None


def _split(lines: list[Line], length: int) -> tuple[list[Line], list[Line]]:
    """The lines before and after the first `length` characters, with a space counted between lines."""
    for i, line in enumerate(lines):
        if length < len(line.text):
            cut = length
            while (seen := cut - sum(map(line.marked[:cut].count, (RAISE, LOWER)))) < length:
                cut += length - seen
            cut += line.marked[cut : cut + 1] == LOWER
            x = line.x0 + (line.x1 - line.x0) * length / len(line.text)
            head = replace(line, text=line.text[:length], marked=line.marked[:cut], x1=x)
            rest = replace(line, text=line.text[length:].strip(), marked=line.marked[cut:].strip())
            return [*lines[:i], head], [rest, *lines[i + 1 :]]
        length -= len(line.text) + 1
        if length <= 0:
            return lines[: i + 1], lines[i + 1 :]
    return lines, []


def _look(heading: Draft, text: str, own_line: bool) -> _Look:
    line = heading.lines[0]
    style = line.style if own_line else line.first_style
    return _Look(own_line, line.style.size, text.isupper() and len(text) > 5, style.bold, not style.italic)


def _number(headings: list[Draft], texts: list[str]) -> None:
    found = [heading_label(text) for text in texts]
    labels = {number.label for number in found if number}
    roman = "II" in labels
    last_letter, under_roman = "", False
    last_numbered = max(
        (i for i, number in enumerate(found) if number and number.label[0].isdigit()), default=len(found) // 2
    )
    for i, (heading, text, number) in enumerate(zip(headings, texts, found, strict=True)):
        if number is None:
            under_roman &= name_of(text) is None
            continue
        label, depth = number.label, number.depth
        next_letter = len(label) == 1 and label.isalpha() and label in ("A", chr(ord(last_letter or "@") + 1))
        if name_of(text) == "appendix" and text.lower().startswith("a"):
            under_roman = False
        elif roman and re.fullmatch(ROMAN, label) and not next_letter:
            under_roman, last_letter = True, ""
        elif len(label) == 1 and label.isalpha():
            if not _is_lettered(text, number, labels, i > min(last_numbered, len(found) // 2)):
                continue
            last_letter, depth = label, 1 + under_roman
        elif under_roman and label.isdigit():
            depth = 3
        heading.label, heading.level = label, depth


def _is_lettered(text: str, number: HeadingLabel, labels: set[str], late: bool) -> bool:
    """Whether the letter that opens a heading numbers it, and is not the article in "A Simple Bound"."""
    if number.label != "A" or text[1] in ".):\t":
        return True
    return late and bool(labels & {"B", "A.1"} or any(label[0].isdigit() for label in labels))


def _level_unnumbered(
    headings: list[Draft], texts: list[str], looks: list[_Look], bookmarks: list[Bookmark]
) -> None:
    """By the level of numbered headings that look the same, else by bookmarks, else by prominence."""
    votes: dict[_Look, Counter[int]] = defaultdict(Counter)
    marks = {title_key(bookmark.title): bookmark.level for bookmark in bookmarks}
    marked = [marks.get(title_key(text)) for text in texts]
    top = min(filter(None, marked), default=1)
    for heading, text, look, mark in zip(headings, texts, looks, marked, strict=True):
        if heading.level:
            votes[look][heading.level] += 3
        elif mark:
            votes[look][mark - top + 1] += 1
        elif name_of(text) in ("opening", "references"):
            votes[look][1] += 1
    levels: dict[_Look, int] = {}
    level = 0
    for look in sorted(set(looks), reverse=True):
        known = any(votes[other][1] for other in votes if other < look)
        level = votes[look].most_common(1)[0][0] if votes[look].total() else 1 if known else min(level + 1, 4)
        levels[look] = level
    for heading, text, look in zip(headings, texts, looks, strict=True):
        if not heading.level:
            heading.level = 1 if name_of(text) in ("closing", "appendix") else levels[look]
