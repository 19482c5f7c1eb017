"""What a user types into a search box, as a Lucene query in which all of it is plain text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple, Self

from kgplatform.errors import KgpError

# Lucene refuses a query of more than 1,024 clauses, and each term makes one for each field.
MOST_WORDS = 200
WORD = re.compile(r"[^\W_]+")
# Those that the index's `english` analyzer leaves out.
STOP_WORDS = frozenset(
    "a an and are as at be but by for if in into is it no not of on or such that the their then there "  # noqa: SIM905
    "these they this to was will with".split()
)

_TERM = re.compile(r'(-?)(?:"([^"]*)"|([^\s"]+))')
_STRAIGHT_QUOTES = str.maketrans("“”„", '"""')


def phrase(text: str) -> str:
    """Between quotes, only a quote and a backslash mean anything to Lucene."""
    return '"' + re.sub(r'["\\]', " ", text) + '"'


class Terms(NamedTuple):
    """Each is a word or a phrase."""

    wanted: tuple[str, ...]
    unwanted: tuple[str, ...]
    # The wanted ones as typed, with the stop words between them.
    text: str

    @classmethod
    def parse(cls, text: str) -> Self:
        text = unicodedata.normalize("NFKC", text.encode(errors="replace").decode())
        if len(WORD.findall(text)) > MOST_WORDS:
            raise KgpError(f"a search by words takes at most {MOST_WORDS} of them; try --meaning")
        terms = [
            (minus, quoted or word) for minus, quoted, word in _TERM.findall(text.translate(_STRAIGHT_QUOTES))
        ]
        telling = [(minus, term) for minus, term in terms if set(WORD.findall(term.lower())) - STOP_WORDS]
        return cls(
            tuple(term for minus, term in telling if not minus),
            tuple(term for minus, term in telling if minus),
            " ".join(term for minus, term in terms if not minus),
        )

    def lucene(self, weights: Mapping[str, float], every: bool) -> str:
        """Matches every wanted term, or else any, in these fields. All of them in a row score higher."""

        def anywhere(term: str) -> str:
            return "(" + " ".join(f"{name}:{phrase(term)}^{weight}" for name, weight in weights.items()) + ")"

        wanted = " ".join(("+" if every else "") + anywhere(term) for term in self.wanted)
        unwanted = "".join(f" -{anywhere(term)}" for term in self.unwanted)
        return f"+({wanted}){unwanted} {anywhere(self.text)}"
