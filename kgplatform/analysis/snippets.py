"""The part of a text that shows why a search found it."""

from __future__ import annotations

from collections.abc import Iterable

from Stemmer import Stemmer

from kgplatform.analysis.terms import STOP_WORDS, WORD

LENGTH = 240
_LEAD = 50

Span = tuple[int, int]


def snippet(text: str, terms: Iterable[str]) -> tuple[str, tuple[Span, ...]]:
    """The stretch of `text` with the most different words of `terms`, and where they are in it."""
    # The stemmer of the index. One may not be shared between threads.
    stem = Stemmer("porter").stemWord
    wanted = {stem(word) for term in terms for word in WORD.findall(term.lower()) if word not in STOP_WORDS}
    text = " ".join(text.split())
    found = [
        (m.start(), m.end(), root) for m in WORD.finditer(text) if (root := stem(m[0].lower())) in wanted
    ]

    def variety(first: int) -> int:
        reach = found[first][0] + LENGTH - _LEAD
        return len({root for _, end, root in found[first : first + LENGTH // 2] if end <= reach})

    best = found[max(range(len(found)), key=variety)][0] if found else 0
    start = max(0, min(best - _LEAD, len(text) - LENGTH))
    end = start + LENGTH
    if start and (space := text.find(" ", start, best)) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", best, end + 1)) > start:
        end = space
    before, after = "…" if start else "", "…" if end < len(text) else ""
    shift = len(before) - start
    spans = tuple((left + shift, right + shift) for left, right, _ in found if start <= left and right <= end)
    return before + text[start:end] + after, spans
