"""The paper that related work is sought for, in the forms in which it is compared."""

from __future__ import annotations

import math
import re
from collections import Counter
from datetime import date
from functools import cached_property
from itertools import chain, pairwise

from kgplatform.cypher.related import Listing
from kgplatform.document import Kind
from kgplatform.ingest.concepts.names import key_words
from kgplatform.resolve.work import Work
from kgplatform.subgraph import Subgraph
from kgplatform.suggestions.exclusions import Bibliography, may_be_same
from kgplatform.suggestions.names import NamesInPaper
from kgplatform.suggestions.words import content_words, stem, stems, subject_vector

_OPENING_CHARACTERS = 1500
_LONGEST_SUMMARY = 5000
_SEARCHED_WORDS = 60
_LONGEST_CONCEPT = 4
# Cosine of the words of two abstracts. Other papers on one subject stay below it.
_SAME_ABSTRACT = 0.75
# Enough with the same first author, or with this share of the references.
_REWRITTEN_ABSTRACT = 0.55
_SAME_REFERENCES = 0.7


class Profile:
    def __init__(self, subgraph: Subgraph, year: int | None = None) -> None:
        self.document = document = subgraph.document
        self.paper_id = subgraph.paper_id
        self._work = Work.of_document(document)
        self.cited = frozenset(filter(None, subgraph.cited_ids))
        self.body = "\n".join(block.text for block in document.blocks if block.kind is not Kind.FORMULA)
        opening = " ".join(block.text for block in document.blocks if block.kind is Kind.PARAGRAPH)
        self.summary = (document.abstract or opening[:_OPENING_CHARACTERS])[:_LONGEST_SUMMARY]
        self.subject = subject_vector(document.title, self.summary)
        this_year = date.today().year
        cited_years = [r.year for r in document.references if r.year and r.year <= this_year]
        self.is_year_inferred = bool(cited_years) and not (year or document.year)
        # Work from after this year is later work.
        self.year = year or document.year or max(cited_years, default=this_year)

    @property
    def text(self) -> str:
        return f"{self.document.title or ''}\n{self.summary}\n{self.body}"

    def is_version(self, listing: Listing, subject_cosine: float = 0.0, shared_references: int = 0) -> bool:
        """Whether this is the paper itself, or its preprint or published version under another title."""
        if listing.id in (self.paper_id, self.document.id):
            return True
        work = listing.work()
        same_author = bool(work.surnames) and work.surnames[:1] == self._work.surnames[:1]
        same_references = shared_references > _SAME_REFERENCES * len(self.document.references)
        least = _REWRITTEN_ABSTRACT if same_author or same_references else _SAME_ABSTRACT
        has_same_abstract = bool(listing.abstract and self.summary) and subject_cosine >= least
        return has_same_abstract or may_be_same(self._work, work)

    @cached_property
    def bibliography(self) -> Bibliography:
        return Bibliography(self.document)

    @cached_property
    def passages(self) -> list[list[str]]:
        """The stems of each paragraph, caption, table and heading."""
        return list(map(stems, self.text.splitlines()))

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.passages))

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        return set(chain.from_iterable(map(pairwise, self.passages)))

    @cached_property
    def names(self) -> NamesInPaper:
        return NamesInPaper(self.document, self.text)

    @cached_property
    def search_words(self) -> dict[str, float]:
        """Words of the title and abstract, the heavier the more the whole paper dwells on them."""
        uses = self.uses
        spellings = {
            stem(word): word for word in content_words(f"{self.summary} {self.document.title or ''}")
        }
        weights = {word: self.subject[root] * math.log(2 + uses[root]) for root, word in spellings.items()}
        heaviest = sorted(weights, key=lambda word: -weights[word])[:_SEARCHED_WORDS]
        return {word: weights[word] / weights[heaviest[0]] for word in heaviest}

    def concept_keys(self) -> set[str]:
        """Every phrase of the title and abstract as an entity's key, which spares running the extractor."""
        clauses = map(key_words, re.split(r"[,;:()]|\.\s", f"{self.document.title or ''}. {self.summary}"))
        return {
            "".join(words[start:end])
            for words in clauses
            for start in range(len(words))
            for end in range(start + 1, min(start + _LONGEST_CONCEPT, len(words)) + 1)
        }
