"""What the headings of a table's columns mean."""

from __future__ import annotations

from collections.abc import Sequence

from kgplatform.text import squash

# Where a table has two spellings of one column, the earlier one here is read.
_SPELLINGS = {
    "id": "id paperid articleid documentid docid workid publicationid submissionid",
    "title": "title papertitle articletitle documenttitle worktitle displayname",
    "authors": "authors author authornames authorlist authorshipsauthordisplayname creators",
    "abstract": "abstract abstracttext abstractnote paperabstract summary",
    "year": "year publicationyear pubyear yearpublished publicationdate pubdate published publishtime date",
    "venue": "venue journal conference booktitle sourcetitle publicationtitle journalbook journalname "
    "publication primarylocationsourcedisplayname",
    "doi": "doi doilink doiurl",
    "arxiv_id": "arxivid arxiv eprint",
    "url": "url link",
    "pmid": "pmid pubmedid",
    "decision": "decision verdict accepted",
    "citation_count": "citationcount citedbycount citations ncitation ncitations numcitations timescited "
    "timescitedalldatabases citedby",
    "references": "references referenceids referencedworks",
    "citing": "citing citingid citingpaper citingpaperid citingdoi citingcorpusid citer source sourceid src "
    "from fromid fromnodeid node1 paper1 id1 referencing paper u",
    "cited": "cited citedid citedpaper citedpaperid citeddoi citedcorpusid citee target targetid dst "
    "destination to toid tonodeid node2 paper2 id2 referenced reference referenceid refid v cites",
}
_COLUMNS = {
    spelling: (column, rank)
    for column, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings.split())
}
KEYS = ("id", "doi", "arxiv_id", "pmid")


def find_columns(headings: Sequence[str]) -> dict[str, int]:
    """The position of each known column, or nothing if these are not the headings of papers or citations."""
    known = [(*found, index) for index, text in enumerate(headings) if (found := _COLUMNS.get(squash(text)))]
    columns = {column: index for column, _, index in sorted(known, reverse=True)}
    if "cited" in columns and "title" not in columns and ("citing" in columns or "id" in columns):
        return {"citing": columns.get("citing", columns.get("id", 0)), "cited": columns["cited"]}
    columns.pop("citing", None)
    # Beside a title, "Cites" and "Cited" count the paper's citations.
    if (at := columns.pop("cited", None)) is not None and squash(headings[at]) in ("cites", "cited"):
        columns.setdefault("citation_count", at)
    # An id column alone says nothing: tables of labels and of results have one too.
    describes_papers = columns.keys() & {"title", *KEYS[1:]} or (
        "id" in columns and columns.keys() - {"id", "url"}
    )
    return columns if describes_papers else {}
