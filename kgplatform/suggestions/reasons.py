"""Why a work is suggested, in words. A work for which there is nothing to say is not suggested."""

from __future__ import annotations

from typing import NamedTuple

from kgplatform.cypher.related import CitedWork
from kgplatform.suggestions.names import names_of
from kgplatform.suggestions.neighbourhood import RELATED, Neighbourhood
from kgplatform.suggestions.words import content_words, cosine, stem, subject_vector

# Between a title alone and the paper's title and abstract.
_SIMILAR_TITLE = 0.35
_LEAST_SHARED_WORDS = 3
_SURE_NAME = 0.4
_WORDS_SHOWN = 5


class Reason(NamedTuple):
    text: str
    # The ids of the closest papers that cite the work.
    cited_by: tuple[str, ...]
    # What the paper calls the work, without citing it.
    named_as: str | None


def find_reason(around: Neighbourhood, work: CitedWork, is_co_cited: bool) -> Reason | None:
    profile, closest, listing = around.profile, around.closest(), work.listing
    citing = tuple(paper.listing.id for paper in closest if listing.id in paper.references)
    itself = next(
        (p for p in around.neighbours if p.listing.id == listing.id and p.closeness >= RELATED), None
    )
    title = {stem(word): word for word in content_words(listing.title or "")}
    said = [word for root, word in title.items() if root in profile.uses]
    # A name or a co-citation may be chance, unless the subject fits too.
    fits = bool(closest) and 2 * len(said) >= len(title)
    sure, name = profile.names.uncited(names_of(work))
    name = name if sure >= _SURE_NAME and (citing or fits) else None

    parts = []
    if name:
        parts.append(f"the paper names {name} without citing it")
    if citing:
        parts.append(f"cited by {share_of(len(citing), len(closest))}")
    if itself:
        shared = f", with {itself.shared_references} references in common" * (itself.shared_references > 1)
        parts.append(f"itself among the closest papers{shared}")
    if is_co_cited and (fits or parts):
        parts.append("cited in the same paragraphs as this paper's references")
    in_summary = [word for root, word in title.items() if root in profile.subject]
    is_similar = cosine(profile.subject, subject_vector(listing.title, None)) >= _SIMILAR_TITLE
    if len(in_summary) >= _LEAST_SHARED_WORDS and (is_similar or fits) and len(parts) < 2:
        parts.append(f"its title shares “{', '.join(in_summary[:_WORDS_SHOWN])}” with the title and abstract")
    return Reason("; ".join(parts), citing, name) if parts else None


def share_of(count: int, closest: int) -> str:
    if closest == 1:
        return "the closest paper"
    if count == closest:
        return "both of the closest papers" if count == 2 else f"all {count} of the closest papers"
    return f"{count} of the {closest} closest papers"
