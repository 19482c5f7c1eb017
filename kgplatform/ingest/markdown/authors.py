"""The names in an author block, among its affiliations, addresses and notes."""

from __future__ import annotations

import re

from kgplatform.ingest.markdown.inline import plain
from kgplatform.ingest.names import is_anonymous, split_authors

AFFILIATION = re.compile(
    r"\b(?:univ|institut|department|dept|school|college|laborator|labs?\b|research|cent(?:er|re)\b|academy|inc\b"
    r"|faculty|technolog|science|engineering|google|microsoft|meta\b|deepmind|amazon|nvidia|group|hospital|equal"
    r"|correspond|affiliation|address|e-?mail|work\b|project|usa\b|china\b|ai\b|tech\b|corporation|team\b"
    r"|program|fund|foundation)",
    re.IGNORECASE,
)
NOTE = re.compile(r"footnote(?:text)? ?\S{0,3}:|[*∗†‡]|correspond|equal contrib|\S+@\S+\Z", re.IGNORECASE)
_MARKS = re.compile(r"\\\(.*?\\\)|<sup>.*?</sup>|\$[^$]*\$|\[[\d\s-]+\]|\d[\d,]*|[*∗†‡§¶]+(?=[\s,]|\Z)")
_NEXT_AUTHOR = re.compile(r"&(?:amp;)?(?=\w)|\\[Aa](?:nd|ND)")
_NOT_IN_NAMES = re.compile(r":|\b(?!I+\b)[A-Z]{3,}\b|\b(?:UC|SE|AG)\b|\b(?:with|at|of)\b")
_LONGEST_LINE = 5000


def read_authors(block: list[str]) -> tuple[str, ...]:
    lines = [line.strip()[:_LONGEST_LINE] for line in "\n".join(block).split("\n") if line.strip()]
    names: list[str] = []
    expected = True
    for line, following in zip(lines, [*lines[1:], "@"], strict=False):
        for place, part in enumerate(_NEXT_AUTHOR.split(line)):
            spaced = re.sub(r"\s{2,}", ", ", part.replace("**", "  ").strip())
            text = plain(_MARKS.sub(",", spaced)).strip(", ")
            if is_anonymous(text):
                return ()
            found = _names(text)
            # A place looks like a name too, but it ends an entry, where a name opens one.
            stands_alone = found == [text] and "@" not in following
            is_affiliation = _MARKS.match(part.strip().removeprefix("**")) or NOTE.match(text)
            if place or (not is_affiliation and (expected or stands_alone)):
                names += found
                expected = len(found) > 1 or (expected and not text)
            expected = (expected and not AFFILIATION.search(text)) or "@" in text
    return tuple(dict.fromkeys(names))


def _names(line: str) -> list[str]:
    """The names that open a line. An affiliation may run on after them."""
    names = []
    for piece in re.split(r"[,;&·+]|\band\b", line):
        words = piece.split()
        if AFFILIATION.search(piece) or "@" in piece:
            if len(words) > 4 and not AFFILIATION.search(" ".join(words[:2])) and "@" in piece:
                names.append(" ".join(words[: 3 if words[1].endswith(".") else 2]))
            break
        is_capitalised = 2 <= len(words) <= 5 and words[0][0].isupper() and words[-1][0].isupper()
        if is_capitalised and (piece.isupper() or not _NOT_IN_NAMES.search(piece)):
            names += split_authors(piece)
    return names
