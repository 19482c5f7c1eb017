"""Turning printed lines back into text: line-end hyphens and superscripts."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from kgplatform.ingest.pdf.characters import GAP, LOWER, RAISE, unmarked

_RAISED = re.compile(f"{RAISE}[^{LOWER}]*")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*(?=.$)")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|doi\.org|doi:|\b10\.\d{4,}/)\S*$", re.I)
_ADDRESS_TAIL = re.compile(r"[a-z\d/~_.#?=&-]*[/_=\d.-][\w/]|(?:com|org|net|edu|io|html?|pdf)\b|/")
# As in "pre- and post-test".
_SUSPENDED = re.compile(r"(?:and|or) [^\W_]+-")
_HYPHENS = "-\xad"
# First halves that English joins with a hyphen, and second halves that follow one.
_PREFIXES = re.compile("self|well|non|cross|state|high|low|long|short|fine|large|small|real|end")
_SUFFIXES = re.compile(
    "based|like|specific|dependent|independent|related|level|scale|free|wise|aware|driven|induced|term|known"
    "|dimensional|order|shot|trained|tuning|tuned|grained|world|art|the|of|to|and"
)


class Text(NamedTuple):
    text: str
    superscripts: list[tuple[int, int]]
    # Where each line begins in `text`.
    starts: list[int]


def join_rows(lines: Iterable[str]) -> Text:
    """The lines of a table or figure, with bars between cells."""
    return _concatenate([("\n" if i else "") + line.replace("\t", " | ") for i, line in enumerate(lines)])


def _concatenate(pieces: list[str]) -> Text:
    texts, starts, superscripts = [], [], []
    length = 0
    for piece in pieces:
        piece = piece.replace("\xad", "")
        if RAISE in piece:
            for count, match in enumerate(_RAISED.finditer(piece)):
                start = length + match.start() - 2 * count
                superscripts.append((start, start + len(match[0]) - 1))
        texts.append(unmarked(piece))
        starts.append(length)
        length += len(texts[-1])
    return Text("".join(texts), superscripts, starts)


class Speller:
    """Joins lines. The paper's own words decide whether a hyphen at a line's end belongs to the word."""

    def __init__(self, lines: Sequence[str]) -> None:
        # Halves of broken words are no evidence.
        whole = re.sub(rf"[{_HYPHENS}]\n\w*", "0 ", "\n".join(lines)).lower()
        self._words = Counter(_WORD.findall(re.sub(r"\b[^\W\d_]+0 ", " ", whole)))
        compounds = [word.split("-") for word in self._words if "-" in word]
        self._pairs = {pair for parts in compounds for pair in pairwise(parts)}
        self._heads = {head for head, _ in self._pairs}
        self._tails = {tail for _, tail in self._pairs}

    def join(self, lines: Iterable[str]) -> Text:
        pieces: list[str] = []
        for line in lines:
            line = line.replace("\t", " ").replace(GAP, " ")
            if pieces:
                pieces[-1] = self._before(pieces[-1], line)
            pieces.append(line)
        return _concatenate(pieces)

    def _before(self, line: str, following: str) -> str:
        """`line` as it must end for `following` to be appended."""
        if not line:
            return line
        last = line.rpartition(" ")[2]
        if last and last[-1] in "/._-:=~?&#%" and _OPEN_ADDRESS.search(last):
            if last[-1] not in "./" or _ADDRESS_TAIL.match(following) or last.endswith(("//", "www.")):
                return line
            if last[-1] == "/" and not following[:1].isupper() and following.partition(" ")[0][-1:] in ".,)":
                return line
        if line[-1] == "-" and _SUSPENDED.match(following):
            return f"{line} "
        if line[-1] in _HYPHENS and len(last) > 1:
            if line[-1] == "\xad" or self._is_break(last, following):
                return line[:-1]
            return line
        return line if line[-1] in "–—/" and len(last) > 1 else f"{line} "

    def _is_break(self, last: str, following: str) -> bool:
        before, after = _LAST_WORD.search(last[-60:]), _WORD.match(following)
        if not before or not after:
            return False
        head, tail = before[0].rpartition("-")[2], after[0].partition("-")[0]
        capital = tail[0].isupper() and not (head + tail).isupper()
        acronym = head[-1].isupper() and tail[0].islower()
        head, tail = head.lower(), tail.lower()
        if (head, tail) in self._pairs:
            return self._words[head + tail] > self._words[f"{head}-{tail}"]
        if head + tail in self._words:
            return True
        if capital or acronym or len(head) < 2:
            return False
        known_head = head in self._words or head in self._heads or _PREFIXES.fullmatch(head)
        known_tail = tail in self._words or tail in self._tails
        if _SUFFIXES.fullmatch(tail) and (known_head or len(tail) > 4):
            return False
        if _PREFIXES.fullmatch(head) and len(tail) > 4:
            return False
        return not (known_head and known_tail and len(head) > 3 and len(tail) > 3)
