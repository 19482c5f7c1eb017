"""BibTeX and BibLaTeX files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from pybtex.bibtex.utils import split_name_list, split_tex_string
from pybtex.database.input.bibtex import LowLevelParser, UndefinedMacro, month_names
from pybtex.scanner import PybtexSyntaxError
from pybtex.utils import CaseInsensitiveDict

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.files import MEGABYTE, NotPapers, read_text
from kgplatform.ingest.identifiers import catalogue_ids, find_arxiv_id, find_doi, find_year
from kgplatform.ingest.latex import latex_to_text
from kgplatform.ingest.names import given_first, is_anonymous

MAX_BYTES = 256 * MEGABYTE

_COMMENT = re.compile(r"^[ \t]*%.*", re.MULTILINE)
_ENTRY_START = re.compile(r"^(?=[ \t]*@\s*\w+\s*[{(])", re.MULTILINE)
_VENUES = ("journal", "journaltitle", "booktitle", "school", "institution")
_ARXIV_FIELDS = ("eprint", "arxiv", "arxivid", "journal", "volume", "url", "doi", "howpublished", "note")
# An entry takes these from the one that its `crossref` names.
_INHERITED = ("year", "date", *_VENUES)

Fields = dict[str, str]


def read_bibtex(path: Path) -> Iterator[Document | InputError]:
    entries = list(_entries(path))
    if not entries:
        raise NotPapers(path, "the file has no BibTeX entries")
    by_key = {entry[1].lower(): entry[2] for entry in entries if not isinstance(entry, InputError)}
    # A PMLR volume states its year and name once, in an entry that its papers do not refer to.
    volumes = [fields for fields in by_key.values() if fields["@"] == "proceedings" and "title" not in fields]
    for entry in entries:
        if isinstance(entry, InputError):
            yield entry
            continue
        line, key, fields = entry
        parent = by_key.get(fields["crossref"].lower()) if "crossref" in fields else None
        if len(volumes) == 1 and fields["@"] == "inproceedings" and "booktitle" not in fields:
            parent = parent or volumes[0]
        if parent:
            inherited = {name: parent[name] for name in _INHERITED if name in parent}
            fields = {"booktitle": parent.get("title", ""), **inherited, **fields}
        document = _document(str(path), fields)
        if document.title or document.doi or document.arxiv_id:
            yield document
        elif fields["@"] not in ("proceedings", "set", "xdata"):
            yield InputError(path, f"line {line}: entry {key} has no title, DOI or arXiv id")


def _entries(path: Path) -> Iterator[tuple[int, str, Fields] | InputError]:
    """The line, key and fields of each entry, with its type as the field "@"."""
    macros = CaseInsensitiveDict(month_names)
    line = 1
    # Entries are parsed apart, so that a brace left open in one does not swallow the others.
    for index, chunk in enumerate(_ENTRY_START.split(_COMMENT.sub("", read_text(path, MAX_BYTES)))):
        parser = LowLevelParser(chunk if index else "", macros=macros, handle_error=_raise_unless_macro)
        try:
            for kind, body in parser:
                if kind.lower() not in ("string", "preamble"):
                    key, pairs = body
                    fields = {name.lower(): " ".join("".join(parts).split()) for name, parts in pairs[::-1]}
                    yield line, key, {**fields, "@": kind.lower()}
        except PybtexSyntaxError as error:
            # An "@" in the free text between entries starts nothing.
            if not parser.command_start or not chunk[: parser.command_start].strip():
                yield InputError(path, f"line {line}: the entry is not valid BibTeX ({error.args[0]})")
        line += chunk.count("\n")


def _raise_unless_macro(error: PybtexSyntaxError) -> None:
    """Journal names are often macros from another file; the entry is good without them."""
    if not isinstance(error, UndefinedMacro):
        raise error


def _document(source: str, fields: Fields) -> Document:
    def text(*names: str) -> str | None:
        return next((latex_to_text(fields[name]) for name in names if fields.get(name)), None) or None

    return Document(
        source,
        external_ids=catalogue_ids(pmid=fields.get("pmid")),
        title=": ".join(filter(None, (text("title"), text("subtitle")))) or None,
        authors=_authors(fields.get("author", "")),
        abstract=text("abstract"),
        year=find_year(fields.get("year")) or find_year(fields.get("date")),
        venue=text(*_VENUES),
        doi=find_doi(fields.get("doi", "").replace("{", "").replace("}", "")) or _doi_link(fields),
        arxiv_id=next(filter(None, (find_arxiv_id(fields.get(name)) for name in _ARXIV_FIELDS)), None),
    )


def _doi_link(fields: Fields) -> str | None:
    """Publishers' own addresses hold the DOI too, but followed by "/full" and the like."""
    url = fields.get("url", "")
    return find_doi(url) if "doi.org/" in url else None


def _authors(field: str) -> tuple[str, ...]:
    names = []
    for name in split_name_list(field):
        plain = latex_to_text(name)
        # One group in braces is an organisation, to be kept as it is.
        is_group = name.startswith("{") and len(split_tex_string(name)) == 1
        names.append(plain if is_group else given_first(plain))
    return tuple(
        name for name in names if name and name not in ("others", "et al") and not is_anonymous(name)
    )
