"""Comparing and splitting the text of papers."""

from __future__ import annotations

import re

from anyascii import anyascii

_WORD = re.compile(r"[a-z0-9]+")
_SENTENCE_END = re.compile(r"""[.!?]["'”’)\]]*\s+(?=["'“‘(\[]?[^\W_a-z])|\n\s*\n\s*""")
_ABBREVIATION = re.compile(
    r"(?<![\w'’-])(?:(?i:al|e\.g|i\.e|cf|vs|figs?|tabs?|eqs?|eqn|secs?|sect|app|alg|thm|def|prop|refs?"
    r"|nos?|vol|pp|resp|approx|w\.r\.t|i\.i\.d|dr|prof|st)|[A-Z])\Z"
)
_LONGEST_ABBREVIATION = 6


def plain_words(text: str) -> list[str]:
    """The words of `text` in lower-case ASCII, without accents or punctuation."""
    return _WORD.findall((text if text.isascii() else anyascii(text)).lower())


def squash(text: str) -> str:
    """`text` with case, accents, spaces and punctuation taken out, for comparing."""
    return "".join(plain_words(text))


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Start and end of each sentence. "et al.", "Fig. 2" and initials end none."""
    spans = []
    start = len(text) - len(text.lstrip())
    for gap in _SENTENCE_END.finditer(text, start):
        stop = gap.start()
        if text[stop] == "." and _ABBREVIATION.search(text, max(0, stop - _LONGEST_ABBREVIATION), stop):
            continue
        spans.append((start, start + len(text[start : gap.end()].rstrip())))
        start = gap.end()
    spans.append((start, len(text.rstrip())))
    return [(start, end) for start, end in spans if start < end]


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]
