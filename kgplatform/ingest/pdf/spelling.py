"""Turning printed lines back into text: accents, line-end hyphens and superscripts."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# These enclose a superscript while lines are joined, so that its offsets need no bookkeeping.
RAISE, LOWER = "\x02", "\x03"
# A space that is wider than those between words, such as the one between two authors.
GAP = "\N{EM SPACE}"

_RAISED = re.compile(f"{RAISE}[^{LOWER}]*")
_COMBINING = dict(
    zip(
        "´`¨ˆ˜ˇ˘˙˚˝¯¸˛",
        "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")
# TeX prints a cedilla or ogonek on either side of its letter, and every other accent first.
_DETACHED = re.compile(
    r"(?P<under>[cCsStT](?=¸)|[aAeE](?=˛))(?P<hook>.)(?: (?=[a-z]))?"
    rf"|(?:(?<=[^\W\d_]) (?=.[a-zı]))?(?P<accent>{_ACCENT.pattern}) ?(?P<letter>[^\W\d_ˆˇ])"
)
_NEGATION = re.compile(" ?\u0338 ?([=∈⊂⊆≡∼])")
_PLAIN = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PLAIN |= {"\N{HYPHEN}": "-", "\N{NON-BREAKING HYPHEN}": "-"}
_ODD = re.compile(
    r"[\x00\x01\x04-\x08\x0a-\x1f\x7f-\xa0\u2000-\u2002\u2004-\u2011\u202f\ufeff\ufb00-\ufb06\ud800-\udfff]"
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*(?=.$)")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|doi\.org|doi:|\b10\.\d{4,}/)\S*$", re.I)
_ADDRESS_TAIL = re.compile(r"[a-z\d/~_.#?=&-]*[/_=\d.-][\w/]|(?:com|org|net|edu|io|html?|pdf)\b|/")
_HYPHENS = "-\xad"
# First halves that English joins with a hyphen, and second halves that follow one.
_PREFIXES = frozenset(["self", "well", "non", "cross", "state", "high", "low", "long", "short", "fine", "large", "small", "real", "end"])
_SUFFIXES = frozenset(
    ["based", "like", "specific", "dependent", "independent", "related", "level", "scale", "free", "wise", "aware", "driven", "induced", "term", "known", "dimensional", "order", "shot", "trained", "tuning", "tuned", "grained", "world", "art", "the", "of", "to", "and"]
)


class Text(NamedTuple):
    text: str
    superscripts: list[tuple[int, int]]
    # Where each line begins in `text`.
    starts: list[int]


def clean(text: str) -> str:
    """One line, with accents on their letters and no control characters."""
    if not text.isprintable() or not text.isascii():
        text = _ODD.sub(_replace_odd, text)
        if _ACCENT.search(text):
            text = _DETACHED.sub(_attach, text)
        text = unicodedata.normalize("NFC", _NEGATION.sub(" \\1\u0338", text))
    return text


def _replace_odd(match: re.Match[str]) -> str:
    return " " if match[0].isspace() else _PLAIN.get(match[0], "")


def _attach(match: re.Match[str]) -> str:
    if match["under"]:
        return match["under"] + _COMBINING[match["hook"]]
    letter = "i" if match["letter"] == "ı" else match["letter"]
    joined = unicodedata.normalize("NFC", letter + _COMBINING[match["accent"]])
    if len(joined) > 1 and match["accent"] in "`´":
        return match[0]
    # A space before the accent parts two words, unless the accent's own offset made it.
    return (" " if match[0][0] == " " and match["accent"] in "ˆ˜¯˙`" else "") + joined


def unmarked(text: str) -> str:
    return text.replace(RAISE, "").replace(LOWER, "").replace(GAP, " ")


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
        self._pairs = {pair for parts in compounds for pair in zip(parts, parts[1:], strict=False)}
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
        if line[-1] in _HYPHENS and len(last) > 1:
            if line[-1] == "\xad" or self._is_break(last, following):
                return line[:-1]
            return f"{line} " if following.startswith(("and ", "or ")) else line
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
        known_head = head in self._words or head in self._heads or head in _PREFIXES
        known_tail = tail in self._words or tail in self._tails
        if tail in _SUFFIXES and (known_head or len(tail) > 4):
            return False
        if head in _PREFIXES and len(tail) > 4:
            return False
        return not (known_head and known_tail and len(head) > 3 and len(tail) > 3)
