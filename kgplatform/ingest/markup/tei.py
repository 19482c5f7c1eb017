"""TEI as GROBID writes it."""

from __future__ import annotations

from kgplatform.document import Document, Kind, Reference
from kgplatform.ingest.body import Body, Float, Passage, float_number
from kgplatform.ingest.entries import completed
from kgplatform.ingest.identifiers import catalogue_ids, find_arxiv_id, find_doi, find_year
from kgplatform.ingest.labels import caption_label, entry_label
from kgplatform.ingest.markup.tree import Element, Text, first, plain
from kgplatform.ingest.names import person_name

_ID = "{http://www.w3.org/XML/1998/namespace}id"


def read_tei(tei: Element, source: str) -> Document:
    header = tei.find("teiHeader/fileDesc/sourceDesc/biblStruct")
    own = Reference() if header is None else _fields(header)
    entries = tei.findall("text//listBibl/biblStruct")
    abstract = (
        _passage(part).text for part in tei.xpath("teiHeader/profileDesc/abstract//*[self::p or self::head]")
    )
    document = Document(
        source,
        external_ids=own.external_ids,
        title=first(tei, "teiHeader/fileDesc/titleStmt/title") or own.title,
        authors=own.authors,
        abstract=" ".join(filter(None, abstract)) or None,
        year=own.year or _year(tei, "teiHeader/fileDesc/publicationStmt/date"),
        venue=own.venue,
        doi=own.doi,
        arxiv_id=own.arxiv_id,
        references=tuple(completed(_fields(entry)) for entry in entries),
    )
    figures = {
        figure.get(_ID, f"#{index}"): _float(figure)
        for index, figure in enumerate(tei.iterfind("text//figure"))
    }
    body = Body({key: item for key, item in figures.items() if item.caption.text or item.content.text})
    for part in tei.iterfind("text/body"):
        _add_division(body, part)
    body.add_unmentioned_floats()
    for part in tei.iterfind("text/back"):
        _add_division(body, part)
    return body.finish(document, [entry.get(_ID) for entry in entries], curated=False)


def _add_division(body: Body, division: Element) -> None:
    for child in division:
        if child.tag in ("div", "list") and child.get("type") != "references":
            _add_division(body, child)
        elif child.tag == "head" and (title := plain(child)):
            body.add_flat_heading(f"{child.get('n', '')} {title}".strip(), division.get(_ID))
        elif child.tag in ("p", "item"):
            body.add(Kind.PARAGRAPH, _passage(child))
        elif child.tag == "formula":
            body.add(Kind.FORMULA, _passage(child), child.get(_ID), float_number(first(child, "label") or ""))


def _passage(element: Element) -> Passage:
    text = Text()
    _add_inline(text, element)
    return text.take()


def _add_inline(text: Text, element: Element) -> None:
    def add(child: Element) -> None:
        if child.tag == "ref":
            text.add_marked(child, child.get("target", "").replace("#", "").split(), add)
        elif child.tag != "label":
            if child.tag in ("s", "p", "lb"):
                text.separate()
            text.add_content(child, add)

    text.add_content(element, add)


def _float(figure: Element) -> Float:
    kind = Kind.TABLE if figure.get("type") == "table" else Kind.FIGURE
    head, description = first(figure, "head") or "", figure.find("figDesc")
    caption = Text()
    # The description often repeats the "Figure 1:" that is also the head.
    if not caption_label(plain(description)):
        caption.add(f"{head} ")
    if description is not None:
        _add_inline(caption, description)
    content = Text()
    content.add_rows(figure.iterfind("table/row"), lambda cell: _add_inline(content, cell))
    passage = caption.take()
    # GROBID cuts the first word off Nature's "Extended Data Fig. 2".
    if found := caption_label(passage.text) or caption_label(f"Extended {passage.text}"):
        return Float(found.kind, found.label, content.take(), passage)
    return Float(kind, float_number(first(figure, "label") or ""), content.take(), passage)


def _fields(entry: Element) -> Reference:
    title = first(entry, "analytic/title")
    journal = first(entry, "monogr/title[@level='j']")
    book = first(entry, "monogr/title[@level='m']")
    people = entry.findall("analytic/author/persName") or entry.findall("monogr/author/persName")
    authors = (
        person_name(
            map(plain, person.iterfind("forename")),
            first(person, "surname") or "",
            first(person, "genName") or "",
        )
        for person in people
    )
    label, raw = entry_label(first(entry, "note[@type='raw_reference']") or "")
    return Reference(
        raw=raw,
        title=title or book,
        authors=tuple(filter(None, authors)),
        year=_year(entry, "monogr/imprint/date"),
        venue=journal or (book if title else None),
        doi=find_doi(first(entry, ".//idno[@type='DOI']")),
        arxiv_id=find_arxiv_id(first(entry, ".//idno[@type='arXiv']", ".//idno")),
        url=next(iter(map(str, entry.xpath(".//ptr/@target"))), None),
        external_ids=catalogue_ids(pmid=first(entry, ".//idno[@type='PMID']")),
        label=label,
    )


def _year(parent: Element, path: str) -> int | None:
    return find_year(" ".join(f"{date.get('when', '')} {plain(date)}" for date in parent.iterfind(path)))
