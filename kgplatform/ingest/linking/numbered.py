"""Citations by label: [3, 5-7], [KB15], (3), and raised numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kgplatform.document import Citation, Reference
from kgplatform.text import squash

Span = tuple[int, int]

# Stands in for text that patterns must not read, so that offsets stay as they are.
BLANK = "\N{REPLACEMENT CHARACTER}"
DASH = "[-‐‑‒–—−~]"
_NUMBER = r"[1-9]\d{0,3}[a-h]?"
_RUN = rf"{_NUMBER}(?:\s*{DASH}{{1,2}}\s*{_NUMBER})?"
_LIST = rf"{_RUN}(?:(?:\s*[,;]\s*(?:and\s+)?|\s+(?:and\s+|&\s+)?){_RUN})*+"
_ONE_RUN = re.compile(rf"(\d+)[a-h]?(?:\s*{DASH}+\s*(\d+))?")

_BRACKETS = re.compile(rf"\[([^\[\]]{{1,600}})\](?:\s?{DASH}{{1,2}}\s?\[(\d{{1,4}})\])?")
# "[see 3, 4, Theorem 2]": words may stand before and after the list.
_ANNOTATED = re.compile(
    rf"[\s(]*(?:(?:(?i:see|also|e\.g|i\.e|cf|refs?|for|example|instance|in)\b[.,]?\s*)*)(?P<list>{_LIST})"
    r"(?:[\s,;)]*|\s*[,;:]\s*(?:[^\W\d_]{2}|p\.|§).*|\s+(?:and|for|p+\.)\s.*)"
)
_PARENTHESES = re.compile(
    rf"\(\s*(?:(?:(?:see|also|e\.g|cf|[Rr]efs?|reviewed in)\b[.,]?\s*)*)(?P<list>{_LIST})"
    rf"\s*(?:\)(?:\s?{DASH}\s?\((?P<last>\d{{1,3}})\))?|;\s*[A-Z])"
)
_NAMED = re.compile(rf"[Rr]ef(?<!\w...)(?:s?\.?|erences?)\s*(?P<list>{_LIST})(?![\w%]|\.\d)")
_RAISED = re.compile(rf"[\s,.(\[]*(?P<list>{_LIST})[\s,.;)\]]*")
_RUN_ON = re.compile(
    rf"(?:[a-z]{{3}}[.,;]?|\)[.,]?|al\.,?)(?P<list>{_RUN}(?:,\s?{_RUN})*+)(?=[.,;:]?(?:\s|\Z))"
)
_KEY_SEPARATOR = re.compile(r"[^,;]+")

_BEFORE_MATH = re.compile(
    r"(?:[∈∉⊂⊆=×<>≤≥∼±]|\b(?:intervals?|ranges?|shape|size|CI|IQR)(?: of| is)?:?)\s*\Z|(?<![\w.'’-])[^\W\d]\Z"
)
_BEFORE_OTHER_NUMBER = re.compile(r"(?:\b(?i:eqs?|eqns?|equations?|formulas?|steps?|compound)\.?|[:=])\s*\Z")
_BEFORE_SHARE = re.compile(r"(?<![\w.-])(?!(?:19|20)\d\d)[\d.]*\d\s*\Z")
_ITEM_OPENING = re.compile(r"(?:\A|[.;:,]|\b(?:and|or))\s*\Z")
_BEFORE_EXPONENT = re.compile(
    r"(?:(?<![\w.-])(?:\d{1,3}|[^\W\d]|[cdkmnµμ]m|ft|sp|sin|cos|Chi|chi)|\d[cdkmnµμ]?m|[×x]10|[/⁄]\s?[a-z]{1,3})\Z"
)
_LONGEST_RANGE = 100
_CONTEXT = 24


def before(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str] | None:
    """A match, among the few words before `position`, of a pattern that ends in \\Z."""
    return pattern.search(text, max(0, position - _CONTEXT), position)


class Numbered:
    def __init__(self, references: Sequence[Reference]) -> None:
        labels = [squash(reference.label or "") for reference in references]
        self.has_numbers = any(label.isdecimal() for label in labels)
        self._numbers: dict[int, int] = {}
        self._keys: dict[str, int] = {}
        # Entries lose their numbers in conversion, and Nougat may print natbib's keys in their place.
        counted: dict[int, int] = {}
        number = 0
        for index, label in enumerate(labels):
            number = int(label[:9]) if label.isdecimal() else number + 1
            (self._numbers if label.isdecimal() else counted).setdefault(number, index)
            if label and not label.isdecimal():
                self._keys.setdefault(label, index)
        self._numbers = counted | self._numbers
        # A reader may have lost the last few entries; a number well past them is no citation.
        self._ceiling = max(self._numbers, default=0) * 1.25 + 2

    def _expand(self, printed: str, start: int, end: int, last: str | None = None) -> list[Citation]:
        """A citation for each entry of a list, or none if the list cannot be one of citations."""
        numbers: list[int] = []
        for first, final in _ONE_RUN.findall(f"{printed}-{last}" if last else printed):
            low = int(first)
            # "123-5" is short for 123-125.
            high = int(first[: -len(final)] + final if len(final) < len(first) else final) if final else low
            if not 0 <= high - low <= _LONGEST_RANGE or high > self._ceiling:
                return []
            numbers += range(low, high + 1)
        if len(numbers) > 1 and len(set(numbers)) == 1:
            return []
        return [Citation(start, end, self._numbers[n]) for n in dict.fromkeys(numbers) if n in self._numbers]

    def _named(self, text: str) -> list[Citation]:
        """ "ref. 12", which styles without brackets use where a marker would be misread."""
        return [c for match in _NAMED.finditer(text) for c in self._expand(match["list"], *match.span())]

    def in_brackets(self, text: str) -> list[Citation]:
        found = []
        for match in _BRACKETS.finditer(text):
            if listed := _ANNOTATED.fullmatch(match[1]):
                if not before(_BEFORE_MATH, text, match.start()):
                    found += self._expand(listed["list"], *match.span(), last=match[2])
            elif self._keys:
                keys = dict.fromkeys(map(squash, _KEY_SEPARATOR.findall(match[1])))
                found += [Citation(*match.span(), self._keys[key]) for key in keys if key in self._keys]
        return found

    def in_parentheses(self, text: str) -> list[Citation]:
        found = []
        item = 1
        for match in _PARENTHESES.finditer(text):
            start, end = match.span()
            if before(_BEFORE_MATH, text, start):
                continue
            # "(1) this, (2) that": the numbers count up, and each opens a clause.
            opens_clause = (
                before(_ITEM_OPENING, text, start) or text.find(f"({item + 1}) ", end, end + 400) > 0
            )
            in_a_series = item > 1 or start == 0 or text.find("(2) ", end, end + 1000) > 0
            if (
                match["list"] == str(item)
                and opens_clause
                and in_a_series
                and text[end + 1 : end + 2].isalpha()
            ):
                item += 1
                continue
            # A count with its share, "25 (12)", fills tables, but seldom ends a sentence.
            is_share = before(_BEFORE_SHARE, text, start) and not text.startswith(".", end)
            if not is_share and not before(_BEFORE_OTHER_NUMBER, text, start):
                found += self._expand(match["list"], start, end, last=match["last"])
        return found + self._named(text)

    def raised(self, text: str, spans: Sequence[Span]) -> list[Citation]:
        found = []
        for start, end in _merged(text, spans):
            listed = _RAISED.fullmatch(text, start, end)
            is_isotope = (
                text[start - 1 : start] in " (" and text[end - 1 : end + 1].isalnum() and end < len(text)
            )
            is_exponent = text[start:end].strip().isdigit() and before(_BEFORE_EXPONENT, text, start)
            if listed and start and not is_isotope and not is_exponent:
                found += self._expand(listed["list"], start, end)
        return found + self._named(text)

    def run_on(self, text: str) -> list[Citation]:
        """Superscripts in a format that does not mark them: "as reported.12,13"."""
        return [c for m in _RUN_ON.finditer(text) for c in self._expand(m["list"], *m.span("list"))]


def _merged(text: str, spans: Sequence[Span]) -> list[Span]:
    """The commas and dashes of a raised list are often in another font, or not raised."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and re.fullmatch(rf"\s?(?:,|{DASH})?\s?", text[merged[-1][1] : start]):
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
