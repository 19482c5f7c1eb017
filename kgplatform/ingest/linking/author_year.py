"""Citations by name and year: (Smith et al., 2019a,b; Lee and Park 2020), Smith [2019]."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from kgplatform.document import Citation, Reference
from kgplatform.ingest.names import surname
from kgplatform.text import squash

_DATE = re.compile(
    r"(?P<year>1[6-9]\d\d|20\d\d|n\.\s?d\.|in press|to appear|forthcoming)"
    r"(?P<letters>[a-z](?:\s?[,;]\s?[a-z](?![\w.]))*)?(?![\w%]|\.\d)"
)
_UNDATED = re.compile(r"[(\[;]\s?([A-Z][^()\[\];\d]{1,60})(?=[)\];])")
_YEAR_AND_LETTER = re.compile(r"(?<![\w./-])((?:1[6-9]|20)\d\d)([a-z])?(?!\w)")
_WORD = re.compile(r"&|[^\s,;()\[\]&]+")
_BETWEEN_YEARS = re.compile(r"[\s,;()\[\]]*(?:and\s)?")
_POSSESSIVE = re.compile(r"['’]s\Z")
_OTHERS = frozenset({"et", "al", "etal", "others", "colleagues", "coworkers"})
_FILLERS = _OTHERS | {"", "and", "und", "jr", "s", "eg", "see", "cf", "in"}
_LOOK_BACK = 110
_MOST_WORDS = 12
# How alike a misread name must be, in per cent.
_SIMILAR = 80


class _Entry(NamedTuple):
    position: int
    # The last word of each author's surname.
    surnames: tuple[str, ...]
    # Every word of every name.
    words: frozenset[str]
    years: frozenset[str]
    letter: str


@lru_cache(maxsize=20_000)
def _key(word: str) -> str:
    return squash(_POSSESSIVE.sub("", word))


class AuthorYear:
    def __init__(self, references: Sequence[Reference]) -> None:
        self._by_name: dict[str, list[_Entry]] = defaultdict(list)
        self._by_year: dict[str, list[tuple[str, _Entry]]] = defaultdict(list)
        for position, reference in enumerate(references):
            entry, names = _index(position, reference)
            for name in names:
                self._by_name[name].append(entry)
                for year in entry.years:
                    self._by_year[year].append((name, entry))

    def find(self, text: str) -> list[Citation]:
        found = []
        words: list[re.Match[str]] = []
        previous_end = 0
        for date in _DATE.finditer(text):
            start = date.start()
            if text[start - 1 : start].isdigit():
                continue
            # In "Smith 2019, 2020" the second year borrows the names of the first.
            borrows = bool(words) and _BETWEEN_YEARS.fullmatch(text, previous_end, start) is not None
            if not borrows:
                floor = max(previous_end, start - _LOOK_BACK)
                floor = max(floor, text.rfind(";", floor, start - 2) + 1)
                words = list(_WORD.finditer(text, floor, start))[-_MOST_WORDS:]
            previous_end = date.end()
            year = date["year"] if date["year"].isdigit() else ""
            for letter in re.findall("[a-z]", date["letters"] or "") or [""]:
                for first, entry in self._resolve([word[0] for word in words], year, letter):
                    found.append(
                        Citation(start if borrows else words[first].start(), date.end(), entry.position)
                    )
        # Web pages and software often have no year to be cited by: "(Keras Team)".
        for names in _UNDATED.finditer(text) if "" in self._by_year else ():
            keys = [_key(word) for word in _WORD.findall(names[1])][:_MOST_WORDS]
            named = [
                e for key in keys for e in self._by_name.get(key, ()) if "" in e.years and _fits(keys, e)
            ]
            found += [Citation(*names.span(1), entry.position) for entry in named[:1]]
        return found

    def _resolve(self, printed: list[str], year: str, letter: str) -> list[tuple[int, _Entry]]:
        """The entry that the words before a year name, with the word at which the names start.

        Where the paper leaves two entries alike, either may be meant, so both count.
        """
        keys = [_key(word) for word in printed]
        starts = _name_starts(printed, keys)
        exact = [(i, e) for i in starts for e in self._by_name.get(keys[i], ())]
        candidates = [(i, e) for i, e in exact if year in e.years and _fits(keys[i + 1 :], e)]
        if not candidates:
            candidates = [
                (i, entry)
                for i in starts
                for name, entry in self._by_year.get(year, ())
                if _alike(keys[i], name) and _fits(keys[i + 1 :], entry)
            ]
        if not candidates and year:
            # A preprint's year in the text and the journal's in the list, or a misread digit.
            candidates = [
                (i, e) for i, e in exact if _fits(keys[i + 1 :], e) and _shape_cost(keys[i + 1 :], e) == 0
                and (keys[i + 1 :] or len(keys[i]) > 3) and _years_apart(year, e) <= 1
            ]  # fmt: skip
        if not candidates:
            return []
        # The word before tells "Llama Team" from "Gemma Team".
        ranked = [
            ((i, _shape_cost(keys[i + 1 :], e), keys[i - 1] not in e.words), i, e) for i, e in candidates
        ]
        lettered = [(rank, i, e) for rank, i, e in ranked if e.letter == letter and i == ranked[0][1]]
        best = min(rank for rank, _, _ in lettered or ranked)
        tied = [(i, e) for rank, i, e in lettered or ranked if rank == best]
        if letter and not lettered:
            # Where the list prints no letters, "2019b" is the second of its kind.
            return [tied[min(ord(letter) - ord("a"), len(tied) - 1)]]
        return list(dict.fromkeys(tied))[:2]


def _index(position: int, reference: Reference) -> tuple[_Entry, set[str]]:
    """An entry, and the words by which a citation of it may start."""
    surnames = tuple(_key(surname(name).rpartition(" ")[2]) for name in reference.authors[:_MOST_WORDS])
    words = {_key(word) for name in reference.authors[:_MOST_WORDS] for word in name.split()}
    names = set(surnames[:1])
    opening = _WORD.findall(_DATE.split(reference.raw[:80], maxsplit=1)[0].partition(". ")[0])
    if not reference.authors or (len(reference.authors) == 1 and len(opening) > 1):
        # An institution or a title: cited by its first words or by its initials.
        words.update(map(_key, opening))
        names.update(map(_key, opening[:1]))
        names.add(
            "".join(word[0] for word in opening if word[0].isupper()).lower() if len(opening) > 2 else ""
        )
    label = reference.label or ""
    if labelled := _YEAR_AND_LETTER.search(label):
        label_words = [_key(word) for word in _WORD.findall(label[: labelled.start()])]
        words.update(label_words)
        names.update(label_words[:1])
    dates = _YEAR_AND_LETTER.findall(f"{label} {reference.raw}")
    years = {str(reference.year or ""), *(year for year, _ in dates[:1])}
    letter = next((letter for year, letter in dates if letter and year in years), "")
    return _Entry(position, surnames, frozenset(words), frozenset(years), letter), {
        n for n in names if len(n) > 1
    }


def _name_starts(printed: list[str], keys: list[str]) -> list[int]:
    """The words that may be a first author: those that only names and their glue follow."""
    starts: list[int] = []
    strays = 0
    for index in reversed(range(len(keys))):
        if keys[index] in _FILLERS:
            continue
        if printed[index].islower():
            strays += 1
            if strays > 2:
                break
        if not printed[index].islower() or not starts:
            starts.append(index)
    return starts[::-1]


def _alike(a: str, b: str) -> bool:
    shorter, longer = sorted((a, b), key=len)
    return len(shorter) > 3 and (fuzz.ratio(a, b) >= _SIMILAR or longer.endswith(shorter))


def _fits(rest: list[str], entry: _Entry) -> bool:
    """Whether the words between the first author and the year can all belong to `entry`."""
    return all(
        word in _FILLERS or word in entry.words or len(word) == 1 or any(_alike(word, w) for w in entry.words)
        for word in rest
    )


def _shape_cost(rest: list[str], entry: _Entry) -> int:
    """0 where "et al." or the number of names agrees with the entry's number of authors."""
    named = tuple(word for word in rest if word in entry.surnames[1:])
    disorder = named != entry.surnames[1 : len(named) + 1]
    if _OTHERS.intersection(rest):
        return disorder + (len(entry.surnames) < 3)
    return disorder + (len(named) + 1 != max(1, len(entry.surnames)))


def _years_apart(year: str, entry: _Entry) -> int:
    return min(abs(int(year) - int(other)) if other else 0 for other in entry.years)
