"""Acronyms that a text defines, after Schwartz and Hearst (2003)."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from kgplatform.ingest.concepts.names import acronym_form, tidy_name

_LONGEST_MEANING = 120
_USUAL_SHARE = 0.8
_ACRONYM = r"(?=[\w-]*[A-Z][\w-]*[A-Z])[^\W_][\w+-]{1,11}"
_IN_BRACKETS = re.compile(rf"\([_*]*({_ACRONYM})[_*]*(?:\)|[,;] | \[)")
_BEFORE_BRACKETS = re.compile(rf"(?<![\w-])({_ACRONYM})[_*]* \(([^()]{{8,{_LONGEST_MEANING}}})\)")
_CLAUSE_END = re.compile(r".*(?:[.;:!?] |[()\]])", re.DOTALL)
_WORD = re.compile(r"[^\W_]+")
_LINKING_WORDS = {"a", "an", "and", "by", "for", "from", "in", "of", "on", "the", "to", "via", "with"}


def is_acronym(name: str) -> bool:
    return len(name) <= 12 and re.fullmatch(_ACRONYM, name) is not None


def find_acronyms(texts: Iterable[str]) -> dict[str, str]:
    """The first meaning given to each, as "long form (LF)" or "LF (long form)"."""
    meanings: dict[str, str] = {}
    for text in texts:
        for bracket in re.finditer(r"\(", text):
            at = bracket.start()
            if found := _IN_BRACKETS.match(text, at):
                before = tidy_name(text[max(0, at - _LONGEST_MEANING) : at])
                clause = _CLAUSE_END.match(before)
                meaning = spelled_by(found[1], before[clause.end() :] if clause else before)
            elif found := _BEFORE_BRACKETS.search(text, max(0, at - 16), at + _LONGEST_MEANING + 2):
                inside = tidy_name(found[2])
                meaning = inside if spelled_by(found[1], inside) == inside else None
            if found and meaning:
                meanings.setdefault(acronym_form(found[1].strip("_")), meaning)
    return meanings


def usual_meaning(papers: Mapping[str, int]) -> str | None:
    """Given how many papers define an acronym in each way, the meaning that nearly all of them agree on."""
    enough = _USUAL_SHARE * sum(papers.values())
    return next((meaning for meaning, count in papers.items() if count >= enough), None)


def initials(name: str) -> str:
    return "".join(word[0] for word in _WORD.findall(name) if word.lower() not in _LINKING_WORDS).upper()


def spelled_by(acronym: str, text: str) -> str | None:
    """The end of `text` that the acronym's letters spell, the first of them starting a word."""
    letters = "".join(_WORD.findall(acronym_form(acronym))).lower()
    starts = [word.start() for word in _WORD.finditer(text)][-min(len(letters) + 5, 2 * len(letters)) :]
    endings = [text[start:] for start in reversed(starts) if text[start].lower() == letters[0]]
    endings = [ending for ending in endings if ending.partition(" ")[0].lower() not in _LINKING_WORDS]
    # Initials come first, or "deep data augmentation (DDA)" would stop short at "data".
    fitting = [ending for ending in endings if initials(ending) == letters.upper()] or [
        ending for ending in endings if _holds_in_order(ending.lower(), letters)
    ]
    if fitting and len(fitting[0]) > len(acronym) + 2 and acronym_form(acronym) not in fitting[0]:
        return fitting[0]
    return None


def _holds_in_order(text: str, letters: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)
