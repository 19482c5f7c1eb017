"""A paper's details, reviews and decision, as PeerRead and ASAP-Review lay them out."""

from __future__ import annotations

import re

from msgspec import Struct

from kgplatform.document import Document, Review
from kgplatform.ingest import values
from kgplatform.ingest.identifiers import find_arxiv_id, find_doi, find_year, public_ids
from kgplatform.ingest.records.fields import People, Record, names, typed

_FORM_TITLE = re.compile(r"\A\s*Official Blind Review #\d+")


class _Review(Struct):
    comments: str | None = None
    review: str | None = None
    text: str | None = None
    recommendation: float | str | None = None
    rating: float | str | None = None
    is_meta_review: bool | None = None
    title: str | None = None
    # The signature of a post in a discussion.
    other_keys: str | None = None


class _Paper(Struct):
    id: str | int | None = None
    title: str | None = None
    authors: People = None
    abstract: str | None = None
    year: int | str | None = None
    conference: str | None = None
    venue: str | None = None
    doi: str | None = None
    url: str | None = None
    decision: str | bool | None = None
    verdict: str | bool | None = None
    accepted: str | bool | int | None = None
    citation_count: int | None = None
    reviews: list[_Review | str] | None = None
    metareview: str | None = None


def recognises(record: Record) -> bool:
    keys = {key.lower() for key in record}
    if "blocks" in keys:  # The output of `kgp parse --json`.
        return False
    about_a_paper = not keys.isdisjoint(
        ("abstract", "authors", "decision", "verdict", "accepted", "conference")
    )
    return "reviews" in keys or (about_a_paper and not keys.isdisjoint(("id", "title")))


def read(record: Record, source: str) -> list[Document]:
    record = _lower_keys(record)
    if isinstance(record.get("reviews"), list):
        record["reviews"] = [
            _lower_keys(each) if isinstance(each, dict) else each or "" for each in record["reviews"]
        ]
    paper = typed(record, _Paper)
    posts = [_Review(text=each) if isinstance(each, str) else each for each in paper.reviews or ()]
    paper_id = "" if paper.id is None else str(paper.id).strip()
    doi, arxiv_id, external_ids = public_ids(paper_id)
    venue = values.tidy(paper.conference or paper.venue) or ""
    year = find_year(venue)
    stated = (
        paper.decision,
        paper.verdict,
        paper.accepted,
        *(p.recommendation for p in posts if p.is_meta_review),
    )
    document = Document(
        source,
        id=paper_id or None,
        external_ids=external_ids,
        title=values.tidy(paper.title),
        authors=names(paper.authors),
        abstract=values.tidy(paper.abstract),
        # ASAP-Review has the year only in its ids: "ICLR_2017_100".
        year=find_year(paper.year) or year or find_year(paper_id.rpartition("_")[0]),
        venue=venue.partition(str(year))[0].strip(" ,_-") or venue or None,
        doi=find_doi(paper.doi) or doi,
        arxiv_id=arxiv_id or find_arxiv_id(paper.url),
        reviews=_reviews([*posts, _Review(text=paper.metareview, is_meta_review=True)]),
        decision=next(
            (found for each in stated if not isinstance(each, float) and (found := values.decision(each))),
            None,
        ),
        citation_count=paper.citation_count,
    )
    return [document]


def _reviews(posts: list[_Review]) -> tuple[Review, ...]:
    """PeerRead lists posts twice, flags a copy of a review as meta, and mixes in the public discussion."""
    reviews: dict[tuple[str, float | None], Review] = {}
    for post in posts:
        text = _FORM_TITLE.sub("", post.comments or post.review or post.text or "").strip()
        rating = values.rating(post.rating if post.recommendation is None else post.recommendation)
        is_meta = bool(post.is_meta_review) or "final decision" in (post.title or "").lower()
        if text and (is_meta or rating is not None or not post.other_keys):
            reviews.setdefault((text, rating), Review(text, rating, is_meta))
    ordinary = {review.text for review in reviews.values() if not review.is_meta}
    return tuple(review for review in reviews.values() if not (review.is_meta and review.text in ordinary))


def _lower_keys(record: Record) -> Record:
    return {key.lower(): value for key, value in record.items()}
