"""JATS articles, and those in the NLM formats that came before."""

from __future__ import annotations

from kgplatform.document import Document, Review
from kgplatform.ingest.identifiers import catalogue_ids, find_arxiv_id, find_doi, find_year
from kgplatform.ingest.markup.jats_body import paragraphs, read_body, running_text
from kgplatform.ingest.markup.jats_references import name_of, read_reference
from kgplatform.ingest.markup.tree import Element, first
from kgplatform.ingest.names import is_anonymous

# Whether each kind of sub-article that reviews the paper is an editor's.
_REVIEWS = {
    "reviewer-report": False,
    "referee-report": False,
    "ref-report": False,
    "editor-report": True,
    "decision-letter": True,
}
_AUTHORS = (
    "front/article-meta/contrib-group[not(contains(@content-type, 'editor'))]"
    "/contrib[not(@contrib-type) or @contrib-type='author']"
)


def read_article(article: Element, source: str) -> Document:
    def identifier(scheme: str) -> str | None:
        return first(article, f"front/article-meta/article-id[@pub-id-type='{scheme}']")

    entries = article.xpath("(body|back)//ref-list/ref")
    titles = article.xpath("front/article-meta/title-group/*[self::article-title or self::subtitle]")
    authors = (name_of(person) for person in article.xpath(_AUTHORS))
    years = (find_year(year.text) for year in article.iterfind("front/article-meta/pub-date/year"))
    document = Document(
        source,
        external_ids=catalogue_ids(pmid=identifier("pmid")),
        title=": ".join(filter(None, (running_text(title).text for title in titles))) or None,
        authors=tuple(name for name in authors if name and not is_anonymous(name)),
        abstract=_abstract(article),
        year=min(filter(None, years), default=None),
        venue=first(article, "front/journal-meta//journal-title", "front/article-meta/conference/conf-name"),
        doi=find_doi(identifier("doi")),
        arxiv_id=find_arxiv_id(identifier("arxiv")),
        references=tuple(map(read_reference, entries)),
        reviews=_reviews(article),
    )
    return read_body(article).finish(document, [entry.get("id") for entry in entries], curated=True)


def _abstract(article: Element) -> str | None:
    # One with a type is a teaser, a lay summary or a picture.
    abstracts = sorted(
        article.iterfind("front/article-meta/abstract"), key=lambda each: "abstract-type" in each.attrib
    )
    return " ".join(paragraphs(abstracts[0])) or None if abstracts else None


def _reviews(article: Element) -> tuple[Review, ...]:
    return tuple(
        Review(text, is_meta=_REVIEWS[part.get("article-type")])
        for part in article.iterfind("sub-article")
        if part.get("article-type") in _REVIEWS
        and (text := "\n\n".join(line for body in part.iterfind("body") for line in paragraphs(body)))
    )
