"""Authors' names, from any of the usual ways of listing them to given names first."""

from __future__ import annotations

import re
from collections.abc import Iterable

_PARTICLES = frozenset(
    {"af", "al", "av", "ben", "bin", "da", "dal", "das", "de", "degli", "dei", "del", "dela", "della", "den"}
    | {"der", "des", "di", "do", "dos", "du", "el", "la", "le", "st.", "te", "ten", "ter", "van", "vanden"}
    | {"vander", "von", "zu", "zur", "'t", "’t"}
)
_SUFFIXES = frozenset({"Jr", "Jr.", "jr", "jr.", "Jnr", "Jnr.", "Sr", "Sr.", "II", "III", "2nd", "3rd"})
_DIGRAPHS = frozenset({"Ch.", "Kh.", "Ph.", "Sh.", "Th.", "Ya.", "Yu.", "Zh."})
_INNERMOST_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NOT_A_NAME = re.compile(
    r"\bet\.? ?al\b\.?|\b(?:and )?(?:\d+ )?others\b|\.\.\.|…|[*∗†‡§¶)]|\b[Ee]ditors?\b|\beds?\."
    r"|(?<![^\s,;])[^\s,;@]+@[^\s,;]+"
)
_AND = re.compile(r"(?:^| )(?:and|AND|&|und)(?: |$)")
_SEPARATOR = re.compile(r"[;|·•\n]")
_RUN_ON_INITIAL = re.compile(r"\.(?=[^\W\d_])")
_ANONYMOUS = re.compile(r"anonymous\b|anon\b|unknown\b|paper under\b|authors?$|n/a$|none$", re.IGNORECASE)
_NO_PUNCTUATION = str.maketrans("", "", ".-‐")


def split_authors(text: str | None) -> tuple[str, ...]:
    """The names in "A. Smith and B. Jones", "Smith, A., & Jones, B.", "Smith A, Jones B" and the like."""
    if not text:
        return ()
    for _ in range(2):  # Affiliations nest: "(Tokyo (Japan))".
        text = _INNERMOST_ASIDE.sub(_without_aside, text)
    text = _NOT_A_NAME.sub(" ", text.partition("(")[0])
    groups = [
        pieces
        for part in _SEPARATOR.split(text)
        for group in _AND.split(" ".join(part.split()))
        if (pieces := _pieces(group))
    ]
    # "Garcia Lopez, Maria Jose" is two people unless every name of the list is written that way.
    if len(groups) > 1 and all(len(pieces) == 2 for pieces in groups) and any(map(_is_inverted, groups)):
        names = [_join(given, family) for family, given in groups]
    else:
        names = [name for pieces in groups for name in _names(pieces)]
    return tuple(name for name in names if not is_anonymous(name))


def given_first(name: str) -> str:
    """One person's name: "Maaten, Laurens van der" and "Smith JA" are turned round."""
    pieces = _pieces(name)
    if len(pieces) == 2:
        return _join(pieces[1], pieces[0])
    return _initials_first(pieces[0]) if len(pieces) == 1 else ", ".join(pieces)


def person_name(given: Iterable[str], family: str, suffix: str = "") -> str:
    """One person's name from a file that marks its parts. Bare initials get their full stops."""
    return _join(_RUN_ON_INITIAL.sub(". ", " ".join(given)), " ".join(f"{family} {suffix}".split())).strip()


def surname(name: str) -> str:
    """The family name in a name that has its given names first, with its particles: "van der Maaten"."""
    words = [word for word in name.replace(",", " ").split() if word not in _SUFFIXES]
    start = len(words) - 1
    # The first word is a given name unless it is in lower case: "Di Wang", "de Vries".
    while start > 0 and (words[start - 1].lower() if start > 1 else words[0]) in _PARTICLES:
        start -= 1
    return " ".join(words[start:]).rstrip(".")


def is_anonymous(name: str) -> bool:
    return _ANONYMOUS.match(name) is not None


def _without_aside(aside: re.Match[str]) -> str:
    """An affiliation ends a name, and a nickname does not."""
    return "," if " " in aside[0] else " "


def _pieces(text: str) -> list[str]:
    """What stands between commas, with "Jr." joined to the piece before it."""
    pieces: list[str] = []
    for part in _RUN_ON_INITIAL.sub(". ", text).split(","):
        piece = " ".join(part.split()).strip(": ")
        last = piece.rpartition(" ")[2]
        if last.endswith(".") and last not in _SUFFIXES and not _is_initials(last):
            piece = piece[:-1].rstrip()
        if piece in _SUFFIXES and pieces:
            pieces[-1] += f" {piece}"
        elif any(map(str.isalpha, piece)):
            pieces.append(piece)
    return pieces


def _names(pieces: list[str]) -> list[str]:
    names = []
    index = 0
    while index < len(pieces):
        if _is_inverted(pieces[index : index + 2]):
            names.append(_join(pieces[index + 1], pieces[index]))
            index += 2
        else:
            names.append(_initials_first(pieces[index]))
            index += 1
    return names


def _is_inverted(pieces: list[str]) -> bool:
    """Whether two pieces are a family name and its given names, and not two people."""
    if len(pieces) != 2:
        return False
    family, given = ([word for word in piece.split() if word not in _SUFFIXES] for piece in pieces)
    if not family or not given or (len(family) > 1 and _is_initials(family[0]) and "." in family[0]):
        return False
    if all(_is_initials(word) or word in _PARTICLES for word in given):
        return True
    if len(family) > 1 and _is_initials(family[-1]):
        return False
    if all(word.lower() in _PARTICLES for word in family[1:-1]) and (
        len(family) == 1 or family[0] in _PARTICLES or family[0] in ("Van", "Von", "De")
    ):
        return not _is_initials(given[0]) or _is_initials(given[-1])
    return len(given) == 1 or (_is_initials(given[-1]) and "." in given[-1])


def _is_initials(word: str) -> bool:
    letters = word.translate(_NO_PUNCTUATION)
    return len(letters) <= 3 and (letters.isupper() or word in _DIGRAPHS or word[1:3] == ".-")


def _initials_first(name: str) -> str:
    words = name.split()
    suffix = [words.pop()] if len(words) > 2 and words[-1] in _SUFFIXES else []
    end = len(words)
    while end > 1 and _is_initials(words[end - 1]) and words[end - 1] not in _SUFFIXES:
        end -= 1
    family = " ".join(words[:end])
    # In "WEI LI" and "J. WU" the capitals are the family name.
    if end == len(words) or "." in words[0] or (family.isupper() and len(words[-1].rstrip(".")) > 1):
        return name
    return _join(" ".join(words[end:]), " ".join([family, *suffix]))


def _join(given: str, family: str) -> str:
    words = given.split()
    suffixes = [word for word in words if word in _SUFFIXES]
    spelled = [
        " ".join(f"{letter}." for letter in bare)
        if (bare := word.rstrip(".")).isalpha() and bare.isupper() and _is_initials(bare)
        else word
        for word in words
        if word not in suffixes
    ]
    return " ".join([*spelled, family, *suffixes])
