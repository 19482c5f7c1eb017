"""Whether two printed titles are one title."""

from __future__ import annotations

import re
import zlib
from enum import IntEnum

from rapidfuzz.distance import OSA, Indel, Levenshtein

from kgplatform.text import plain_words

# Below this many letters a title may well belong to several works: "Deep learning".
DISTINCTIVE_LETTERS = 20

_ARTICLES = frozenset({"a", "an", "the"})
_SMALL_WORDS = _ARTICLES | {"and", "of", "for", "in", "on", "to", "at", "is", "its"}
_LOOK_ALIKES = str.maketrans("10", "lo")
_NUMERAL = re.compile(r"\d+|[ivx]+")
_SEQUEL = re.compile(
    r"\b(?:v?\d{1,2}|[ivx]+|part|vol|volume|erratum|correction|corrigendum|addendum|comments?|reply|response"
    r"|retraction|revisited|supplement\w*)\b"
)
_NEGATIONS = ("a", "de", "dis", "im", "in", "ir", "non", "un")
_OPPOSITES = {
    frozenset(pair)
    for pair in [("micro", "macro"), ("inter", "intra"), ("hyper", "hypo"), ("endo", "exo"), ("en", "de")]
}
# A title this long is not the start of another by the same author.
_UNMISTAKABLE_LETTERS = 35
_SUBTITLE = re.compile(r"[:?.]\s|\s[-–—(]|—")
# TeX's font commands, and a book's series.
_NOT_TITLE = re.compile(
    r"\\(?:math|text)[a-z]*|\\(?:rm|bf|it|emph|cal|backslash)\b|, vol(?:ume|\.) \d+ of .*"
)
# The start of what follows a title in a bibliography: "In", a month, a bracketed year, pages.
_STRAY_END = re.compile(
    r"(?: In| in|, (?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}|\. ?\(\d{4}\)|, pages? [\d–-]+"
    r"|\. (?i:arxiv)(?: \d{4})?)\Z"
)


class Likeness(IntEnum):
    DIFFERENT = 0
    # One lacks the other's subtitle, its last word, or its "Name:" in front.
    SHORTENED = 1
    MISREAD = 2
    EQUAL = 3


class Title:
    __slots__ = ("key", "text", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        # Plus signs mark a version as a digit does: "UNet++" is not "UNet".
        self.words = plain_words(_NOT_TITLE.sub("", text).replace("++", "99").replace("+:", "9:"))
        self.key = "".join(self.words)

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.key.encode())

    @property
    def is_distinctive(self) -> bool:
        return len(self.key) >= DISTINCTIVE_LETTERS


def likeness(a: Title, b: Title) -> Likeness:
    if a.key == b.key:
        return Likeness.EQUAL
    if _is_misreading(a, b) or _has_stray_end(a, b) or _has_stray_end(b, a):
        return Likeness.MISREAD
    return Likeness.SHORTENED if _is_shortened(a, b) or _is_shortened(b, a) else Likeness.DIFFERENT


def are_unrelated(a: Title, b: Title) -> bool:
    """Further apart than a preprint's title usually is from the published one."""
    return Indel.normalized_similarity(a.key, b.key) < 0.6 and a.key not in b.key and b.key not in a.key


def _has_stray_end(clean: Title, other: Title) -> bool:
    stray = _STRAY_END.search(other.text) if other.key.startswith(clean.key) else None
    return stray is not None and Title(other.text[: stray.start()]).key == clean.key


def _is_misreading(a: Title, b: Title) -> bool:
    allowed = 2 + min(len(a.key), len(b.key)) // 20
    if Levenshtein.distance(a.key, b.key, score_cutoff=allowed) > allowed:
        return False
    # Neighbouring edits are judged together, since a misreading may also split or join words.
    left: list[str] = []
    right: list[str] = []
    for edit in Levenshtein.opcodes(a.words, b.words):
        if edit.tag != "equal":
            left += a.words[edit.src_start : edit.src_end]
            right += b.words[edit.dest_start : edit.dest_end]
            at_end = edit.src_end == len(a.words) and edit.dest_end == len(b.words)
            if not at_end:
                continue
        if not _is_slip(left, right, ends_title=edit.tag != "equal"):
            return False
        left, right = [], []
    return True


def _is_slip(left: list[str], right: list[str], ends_title: bool) -> bool:
    """Whether the words that differ do so by accident, and not as "Part I" and "Part II" do."""
    a, b = "".join(left), "".join(right)
    if a == b:
        return True
    if not a or not b:
        return not ends_title and _SMALL_WORDS.issuperset(left + right)
    if not ends_title and _SMALL_WORDS.issuperset(left + right):
        return True
    if a.translate(_LOOK_ALIKES).replace("rn", "m") == b.translate(_LOOK_ALIKES).replace("rn", "m"):
        return True
    if re.findall(r"\d+", a) != re.findall(r"\d+", b) or _numerals(left) != _numerals(right):
        return False
    short, long = sorted((a, b), key=len)
    if long == short + "s" and len(short) > 2:
        return True
    if any(long == negation + short for negation in _NEGATIONS) or _are_opposites(a, b):
        return False
    # A ligature that was lost: "e cient", "classi cation".
    if any(long.replace(ligature, "", 1) == short for ligature in ("ffi", "ff", "fi", "fl")):
        return True
    return len(long) >= 5 and OSA.distance(a, b) <= (1 if len(long) < 9 else 2)


def _numerals(words: list[str]) -> list[str]:
    return [word for word in words if _NUMERAL.fullmatch(word)]


def _are_opposites(a: str, b: str) -> bool:
    return any(
        frozenset((a[:i], b[: len(b) - len(a) + i])) in _OPPOSITES and b.endswith(a[i:]) for i in range(2, 6)
    )


def _is_shortened(short: Title, long: Title) -> bool:
    if not short.is_distinctive or short.key not in long.key:
        return False
    if len(short.key) >= _UNMISTAKABLE_LETTERS and long.words[:-1] == short.words:
        last = long.words[-1]
        # A shorter word may be a label: "B", "Two", "3D".
        return len(last) > 5 and last.isalpha() and not _SEQUEL.search(last)
    for cut in _SUBTITLE.finditer(long.text):
        front, back = Title(long.text[: cut.start()]), Title(long.text[cut.end() :])
        dropped = back if front.key == short.key else front if back.key == short.key else None
        if dropped and not _SEQUEL.search(" ".join(dropped.words)):
            return True
    return False
