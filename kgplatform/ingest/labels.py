"""The printed numbers of headings, captions and bibliography entries."""

from __future__ import annotations

import re
from typing import NamedTuple

from kgplatform.document import Kind

ROMAN = r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})(?<=[IVX])"
# As in "Figure 1—figure supplement 2", which is a figure of its own.
FIGURE_SUPPLEMENT = r"[-–—](?:figure\ssupplement|source\s(?:data|code)|video)\s\d{1,2}"
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10}

_APPENDIX = re.compile(
    rf"\s*(?i:appendix|annex)\s+(?P<label>(?:{ROMAN}|[A-Z]|\d{{1,2}})(?:\.?\d{{1,2}})*)(?![\w-])[\s.:–—-]*"
)
_NUMBERED = re.compile(
    rf"""\s*(?:(?i:section|chapter)\s+|§\s*)?
    (?P<label>(?:\d{{1,2}}|{ROMAN}|[A-Z]\d{{0,2}})(?:\.\d{{1,2}}|[.-][A-Z](?=[.\s]))*)
    (?P<end>[.):]?\s*\|\s*|[.):]\s+|\s+|(?<=\d)\.(?=[A-Z][^\W\d]))(?=\S)""",
    re.VERBOSE,
)
_CAPTION = re.compile(
    rf"""\s*(?P<series>(?i:(?:supplement(?:ary|al)|suppl?\.|extended\s+data|appendix)\s+)?)
    (?P<word>(?i:f\ ?i\ ?g(?:\ ?u\ ?r\ ?e)?|t\ ?a\ ?b(?:\ ?l\ ?e)?|scheme|chart|graph|plate|exhibit))
    (?:\.?\s*|\s?[-:]\s?)(?:(?i:no)\.\s*)?
    (?P<label>(?:[A-Z][.-]?)?\d{{1,3}}(?:[.-]\d{{1,2}}(?![\w-]))*(?!\d)|(?<![A-Za-z]){ROMAN}\b)
    (?P<child>{FIGURE_SUPPLEMENT})?(?:[A-Za-z](?:[-–,][A-Za-z])?\b(?!['’]))?(?P<end>\s*[.:|–—-]+\s*|\s*)""",
    re.VERBOSE,
)
_ENTRY = re.compile(
    r"\s*(?:\[\s*(?P<key>[^\[\]]{1,24}?)\s*\]\.?|\((?P<round>\d{1,3})\)|(?P<bare>\d{1,3})(?:[.)](?!\d)|\s))\s*"
)


class HeadingLabel(NamedTuple):
    # "3.1", "A", "IV".
    label: str
    # The heading's words.
    rest: str

    @property
    def depth(self) -> int:
        return len(re.split(r"[.-]", self.label))


class CaptionLabel(NamedTuple):
    # `Kind.FIGURE` or `Kind.TABLE`.
    kind: Kind
    # "2", "S2", "IV". A series that is counted apart from the figures keeps its name: "Scheme 1".
    label: str
    rest: str
    # Whether punctuation follows the number. Without it, "Table 2 shows" may open a paragraph.
    punctuated: bool


def heading_label(text: str) -> HeadingLabel | None:
    """The number that opens a heading, if any.

    A lone letter counts only before a capital, so "A Proofs" has a label and "A new bound" has none.
    "A Simple Bound" has one too: only its place among the other headings can tell.
    """
    if match := _APPENDIX.match(text):
        return HeadingLabel(match["label"], text[match.end() :])
    match = _NUMBERED.match(text)
    if not match:
        return None
    label, rest = match["label"], text[match.end() :]
    if label.isalnum() and not label.isdigit() and not match["end"].strip() and rest[0].islower():
        return None
    return HeadingLabel(label, rest)


def caption_label(text: str) -> CaptionLabel | None:
    """The kind and number that open a caption: "Fig. S2", "TABLE IV", "Supplementary Figure 3"."""
    match = _CAPTION.match(text)
    if not match:
        return None
    kind, label = float_label(match["series"], match["word"], match["label"] + (match["child"] or ""))
    return CaptionLabel(kind, label, text[match.end() :], bool(match["end"].strip()))


def float_label(series: str, word: str, number: str) -> tuple[Kind, str]:
    """The kind and `Block.label` for the parts of "Supplementary Fig. 3", in a caption or a mention."""
    word, series = word.lower().replace(" ", ""), series.lower()
    if series.startswith("sup") and number[0].isdigit():
        number = f"S{number}"
    elif series.startswith("extended"):
        number = f"Extended Data {number}"
    if word.startswith("tab"):
        return Kind.TABLE, number
    return Kind.FIGURE, number if word.startswith("fig") else f"{word.removesuffix('s').title()} {number}"


def entry_label(text: str) -> tuple[str | None, str]:
    """The label of a bibliography entry ("[12]", "12.", "(12)", "[KB15]") and the entry without it."""
    match = _ENTRY.match(text)
    if not match:
        return None, text.strip()
    return match["key"] or match["round"] or match["bare"], text[match.end() :].strip()


def label_key(label: str) -> str:
    """One spelling for labels that mean the same: "IV" and "4", "A.1" and "A1", "III-B" and "3.2"."""
    parts = re.findall(r"\d+|[^\W\d_]+", label.upper())
    if parts and re.fullmatch(ROMAN, parts[0]):
        digits = [_ROMAN_DIGITS[letter] for letter in parts[0]]
        parts[0] = str(sum(-a if a < b else a for a, b in zip(digits, [*digits[1:], 0], strict=True)))
        parts[1:] = [str(ord(p) - ord("@")) if len(p) == 1 and p.isalpha() else p for p in parts[1:]]
    return ".".join(part.lstrip("0") or "0" for part in parts)
