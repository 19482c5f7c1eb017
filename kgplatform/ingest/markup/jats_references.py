"""The bibliography entries and personal names of a JATS article."""

from __future__ import annotations

from msgspec.structs import replace

from kgplatform.document import Reference
from kgplatform.ingest.entries import completed
from kgplatform.ingest.identifiers import catalogue_ids, find_arxiv_id, find_doi, find_year
from kgplatform.ingest.markup.tree import Element, Text, first, plain
from kgplatform.ingest.names import given_first, person_name
from kgplatform.ingest.references import parse_reference

_CITATIONS = ("element-citation", "nlm-citation", "citation", "mixed-citation")
_NAMES = ("name", "string-name", "collab")
_STYLES = ("italic", "bold", "sub", "sup", "sc", "underline", "monospace", "styled-content")
_HREF = "{http://www.w3.org/1999/xlink}href"


def read_reference(entry: Element) -> Reference:
    label = (first(entry, "label") or "").strip("[](). ") or None
    forms = [form for tag in _CITATIONS for form in entry.iter(tag)] or entry.findall("note") or [entry]
    # The first form has the most fields, and the last is closest to print.
    tagged, raw = _fields(forms[0]), _printed(forms[-1])
    if not (tagged.title or tagged.venue) and forms[0].tag != "element-citation":
        parsed = parse_reference(raw)
        tagged = replace(
            parsed,
            authors=tagged.authors or parsed.authors,
            year=tagged.year or parsed.year,
            doi=tagged.doi or parsed.doi,
            url=tagged.url or parsed.url,
            external_ids=tagged.external_ids,
        )
    return completed(replace(tagged, raw=raw, label=label))


def name_of(holder: Element) -> str:
    """The name that `holder` is or contains, given names first."""
    name = next(holder.iter(*_NAMES), None)
    if name is None:
        return ""
    if name.tag == "collab":
        # A consortium may list its members inside its own name.
        return " ".join(
            "".join(name.xpath("text()|*[not(self::contrib-group or self::xref)]//text()")).split()
        )
    if not len(name):
        return given_first(plain(name))
    parts = {part.tag: plain(part) for part in name}
    return person_name([parts.get("given-names", "")], parts.get("surname", ""), parts.get("suffix", ""))


def _fields(citation: Element) -> Reference:
    def identifier(scheme: str) -> str | None:
        return first(citation, f".//pub-id[@pub-id-type='{scheme}']")

    title = first(citation, "article-title", "chapter-title", "part-title", "data-title")
    source = first(citation, "source", "conf-name")
    kind = citation.get("publication-type") or citation.get("citation-type")
    # Without a title of its own, the source is a book or a site, unless it is a journal.
    is_whole = not title and kind not in ("journal", "confproc") and citation.find("fpage") is None
    groups = citation.xpath(".|person-group[not(@person-group-type) or @person-group-type='author']")
    people = [person for group in groups for person in group.iterchildren(*_NAMES)]
    links = (link.get(_HREF) or plain(link) for link in citation.iter("ext-link", "uri"))
    return Reference(
        title=source if is_whole else title,
        authors=tuple(filter(None, map(name_of, people))),
        year=find_year(first(citation, "year", "date/year")),
        venue=None if is_whole else source,
        doi=find_doi(identifier("doi")),
        arxiv_id=find_arxiv_id(identifier("arxiv")),
        url=next(filter(None, links), None),
        external_ids=catalogue_ids(pmid=identifier("pmid")),
    )


def _printed(citation: Element) -> str:
    """Fields that touch in the file stand apart in print."""
    text = Text()

    def add(child: Element) -> None:
        before = child.getprevious()
        if child.tag == "pub-id" or (before is not None and not before.tail and child.tag not in _STYLES):
            text.separate()
        if child.tag != "label":
            text.add_content(child, add)

    text.add_content(citation, add)
    return text.take().text
