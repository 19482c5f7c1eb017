"""The stored work or concept that an analyst means by a name."""

from __future__ import annotations

import logging
import os
from collections.abc import Sequence

from kgplatform.analysis.terms import MOST_WORDS, WORD, phrase
from kgplatform.cypher import search as index
from kgplatform.cypher.graph import Graph, Row
from kgplatform.cypher.papers import find_named
from kgplatform.errors import InputError, KgpError
from kgplatform.text import squash

log = logging.getLogger(__name__)

_CHOICES = 8
# A famous work has namesakes and miscited copies. It is meant if it has this many times their citations.
_FAR_MORE = 10


def find_work(graph: Graph, name: str, *, exactly: bool = False) -> str:
    """The id of a paper or cited work, from its id, DOI, arXiv id, title or the file that it came from.

    Unless `exactly` is set, words of one title do too, as does the "Adam" of "Adam: A method for ...".
    """
    paths = [name, os.path.abspath(name)]  # noqa: PTH100
    named = [row["id"] for row in find_named(graph, name)] or index.papers_by_source(graph, paths)
    if len(named) == 1:
        return named[0]
    found = index.most_cited_first(graph, named or _by_title_words(graph, name))
    if not found:
        raise InputError(name, "no stored paper has that id or title; `kgp search` finds papers by any words")
    if named:
        found = [row for row in found if row["has_text"]] or found
    elif exactly:
        raise InputError(name, f"give the whole title, or one of these ids:{_choices(found)}")
    else:
        # The index drops stop words and endings, so it finds more than the titles with these very words.
        found = [row for row in found if squash(name) in squash(row["title"])] or found
        found = [row for row in found if squash(row["title"].partition(":")[0]) == squash(name)] or found
    first, *others = found
    if others and (exactly or first["citations"] < _FAR_MORE * max(1, others[0]["citations"])):
        raise InputError(name, f"several stored papers fit; give one of these ids:{_choices(found)}")
    log.info("Taking %s, %r", first["id"], first["title"])
    return first["id"]


def find_concept(graph: Graph, name: str) -> str:
    """`Entity.name` of the concept that papers call `name`, in any case or number, or by its acronym."""
    from kgplatform.ingest.concepts.names import name_key, tidy_name

    if found := index.concept_named(graph, name, [name_key(name), name_key(tidy_name(name))]):
        return found
    if longer := index.concepts_containing(graph, name):
        raise InputError(name, "no concept has that name; these contain it:\n  " + "\n  ".join(longer))
    if not index.has_concepts(graph):
        raise KgpError("the graph has no concepts; `kgp ingest` extracts them, unless --concepts is none")
    raise InputError(name, "no concept has that name; `kgp saved top_concepts` lists the common ones")


def _by_title_words(graph: Graph, name: str) -> list[str]:
    is_searchable = 0 < len(WORD.findall(name)) <= MOST_WORDS
    return index.papers_by_title(graph, f"title:{phrase(name)}") if is_searchable else []


def _choices(found: Sequence[Row]) -> str:
    return "".join(
        f"\n  {row['id']}  {row['title']} (citations: {row['citations']})" for row in found[:_CHOICES]
    )
