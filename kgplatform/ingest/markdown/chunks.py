"""Cutting Markdown into headings, paragraphs, list items, formulas, tables and images.

Nougat does not write CommonMark: it closes a fence at the end of a line of code, and sets LaTeX tables and
formulas against their neighbours. A conforming parser loses the rest of the paper at the first such fence.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple


class Form(Enum):
    HEADING = auto()
    TEXT = auto()
    ITEM = auto()
    CODE = auto()
    FORMULA = auto()
    TABLE = auto()
    IMAGE = auto()
    # Nougat's mark for a page that it could not read.
    MISSING_PAGE = auto()


class Chunk(NamedTuple):
    form: Form
    # Still with its inline markup.
    text: str
    # The number of "#" of a heading.
    level: int = 0
    # The printed number of a formula.
    label: str | None = None


_OPENING = re.compile(
    r"""\s*(?:(?P<heading>\#{1,6})(?:\s|\Z)|(?P<fence>```|~~~)|(?P<pipe>\|)|(?P<html><table\b)
    |\\begin\{(?P<environment>table|tabular|figure)\*?\}|(?P<formula>\$\$|\\\[(?![\d\s,–-]+\\\]))
    |(?P<item>[-*+•](?=\s))(?!(?:\s*[-*]){2,}\s*\Z)|(?P<numbered>\d{1,3}[.)]\s|\[\d{1,4}\]\s?[^\W\d])
    |(?P<image>!\[|<img\b|<!--\ image)|(?P<undecoded><!--\ formula)|(?P<comment><!--)
    |(?P<missing>\[MISSING_PAGE)|(?P<rule>(?:\{\d+\})?(?:[-=*_]\s?){3,}\s*\Z|\+\+\+))""",
    re.VERBOSE,
)
_ANCHOR = re.compile(r"<span id=\"[^\"<>]*\"></span>")
# Nougat joins pages without a space, so a caption that opens one can end up inside a paragraph.
_RUN_ON_CAPTION = re.compile(r"(?:F(?<=[\w.,)]F)igure|T(?<=[\w.,)]T)able) \d+: ")
_IMAGE = re.compile(r"!\[(?P<alt>[^\[\]]*)\]\([^()]*\)|<[^<>]*>")
_FORMULA_NUMBER = r"((?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,3})*[a-z]?)"
_NUMBER_AFTER = re.compile(rf"[\s.,]*\({_FORMULA_NUMBER}\)")
_NUMBER_INSIDE = re.compile(
    rf"\\tag\*?\s?\{{\(?{_FORMULA_NUMBER}\)?\}}|(?:\\q?quad|\\eqno)\s*\({_FORMULA_NUMBER}\)\s*\Z"
)
# An unclosed table or fence must not swallow the paper.
_LONGEST_BLOCK = 400


def read_chunks(text: str) -> list[Chunk]:
    text = _RUN_ON_CAPTION.sub("\n\n\\g<0>", _ANCHOR.sub("", text))
    return list(_Reader(text.split("\n")).chunks())


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        # A stack, so that the rest of a line can be put back.
        self._lines = lines[::-1]

    def chunks(self) -> Iterator[Chunk]:
        while self._lines:
            line = self._lines.pop()
            if not line or line.isspace():
                continue
            opening = _OPENING.match(line)
            if opening is None or opening.lastgroup == "numbered":
                yield self._prose(line, Form.ITEM if opening else Form.TEXT)
            else:
                yield from self._block(line.strip(), opening, line[opening.end() :])

    def _prose(self, first: str, form: Form) -> Chunk:
        lines = [first]
        while self._lines and self._lines[-1].strip():
            if len(lines) == 1 and re.fullmatch(r"={3,}|-{3,}", self._lines[-1].strip()):
                return Chunk(Form.HEADING, first.strip(), 1 if "=" in self._lines.pop() else 2)
            if _OPENING.match(self._lines[-1]):
                break
            lines.append(self._lines.pop())
        return Chunk(form, "\n".join(lines).strip())

    def _block(self, line: str, opening: re.Match[str], rest: str) -> Iterator[Chunk]:
        match opening.lastgroup:
            case "heading":
                yield Chunk(Form.HEADING, rest.strip().rstrip("#"), len(opening["heading"]))
            case "item":
                yield self._prose(re.sub(r"\A(?:\s[-*+•](?=\s))+", "", rest), Form.ITEM)
            case "fence":
                yield Chunk(Form.CODE, self._until(opening["fence"], "" if rest.isalpha() else rest))
            case "pipe":
                rows = [line]
                while self._lines and self._lines[-1].lstrip().startswith("|"):
                    rows.append(self._lines.pop())
                yield Chunk(Form.TABLE, "\n".join(rows))
            case "html":
                yield Chunk(Form.TABLE, self._until("</table>", line))
            case "environment":
                body = self._until(opening[0].strip().replace("begin", "end"), rest)
                yield Chunk(Form.IMAGE, "") if opening["environment"] == "figure" else Chunk(Form.TABLE, body)
            case "formula":
                yield self._formula("$$" if opening["formula"] == "$$" else "\\]", rest)
            case "image":
                image = _IMAGE.match(line)
                self._lines.append(line[image.end() :] if image else "")
                yield Chunk(Form.IMAGE, (image and image["alt"]) or "")
            case "undecoded":
                yield Chunk(Form.FORMULA, "")
            case "comment":
                self._until("-->", rest)
            case "missing":
                yield Chunk(Form.MISSING_PAGE, line)

    def _until(self, closing: str, first: str, longest: int = _LONGEST_BLOCK) -> str:
        """The text up to `closing`; if that never comes, up to the next empty line."""
        ahead = [first]
        if closing not in first:
            for line in self._lines[: -longest - 1 : -1]:
                if line.startswith("## "):
                    break
                ahead.append(line)
                if closing in line:
                    break
        if closing not in ahead[-1] and "" in ahead[1:]:
            ahead = ahead[: ahead.index("", 1)]
        del self._lines[len(self._lines) - len(ahead) + 1 :]
        body, _, rest = "\n".join(ahead).partition(closing)
        self._lines.append(rest)
        return body.strip()

    def _formula(self, closing: str, first: str) -> Chunk:
        body = self._until(closing, first, longest=30)
        label = None
        if after := _NUMBER_AFTER.match(self._lines[-1]):
            label = after[1]
            self._lines[-1] = self._lines[-1][after.end() :]
        elif inside := _NUMBER_INSIDE.search(body):
            label = inside[1] or inside[2]
        elif alone := _NUMBER_AFTER.fullmatch("".join(self._lines[-3:]).strip()):
            label = alone[1]
            del self._lines[-3:]
        return Chunk(Form.FORMULA, body, label=label)
