"""Choosing a document's citation style, and writing its links onto its blocks."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from kgplatform.document import Citation, Document, Kind
from kgplatform.ingest.linking.author_year import AuthorYear
from kgplatform.ingest.linking.cross_references import find_cross_references
from kgplatform.ingest.linking.numbered import BLANK, Numbered, Span

_INLINE_MATH = re.compile(r"\\\((?:[^\\]|\\[^()])*+\\\)")
# The share of the bibliography that a style must cite to be believed at all.
_NO_DOUBT, _SOME_DOUBT = 0.0, 0.2


def link(document: Document, superscripts: Mapping[int, Sequence[Span]] | None = None) -> Document:
    """`document` with citations and cross-references in each block that has none yet.

    `superscripts` gives the raised stretches of text, by block index.
    """
    raised = superscripts or {}
    texts = ["" if block.kind is Kind.FORMULA else _without_math(block.text) for block in document.blocks]
    found = _find_citations(document, texts, raised)
    citations = [block.citations or tuple(new) for block, new in zip(document.blocks, found, strict=True)]
    mentions = find_cross_references(document.blocks, texts, citations)
    blocks = (
        replace(block, citations=cited, cross_references=block.cross_references or tuple(named))
        for block, cited, named in zip(document.blocks, citations, mentions, strict=True)
    )
    return replace(document, blocks=tuple(blocks))


def _without_math(text: str) -> str:
    """LaTeX blanked out, with offsets unchanged."""
    return _INLINE_MATH.sub(lambda math: BLANK * len(math[0]), text) if "\\(" in text else text


def _find_citations(
    document: Document, texts: list[str], superscripts: Mapping[int, Sequence[Span]]
) -> list[list[Citation]]:
    """The markers of the style that accounts for most of the bibliography."""
    total = len(document.references)
    best: list[list[Citation]] = [[] for _ in texts]
    if not total:
        return best
    numbered = Numbered(document.references)

    def each(find: Callable[[str], list[Citation]]) -> list[list[Citation]]:
        return list(map(find, texts))

    in_brackets = each(numbered.in_brackets)
    if len(_cited(in_brackets)) == total:
        return in_brackets
    by_name = each(AuthorYear(document.references).find)
    # Equations, lists and footnotes look like the later styles, so these have to explain more.
    styles: list[tuple[Callable[[], list[list[Citation]]], float, float]] = [
        (lambda: in_brackets, 1.0, _NO_DOUBT),
        (lambda: by_name, 1.0, _NO_DOUBT),
        (
            lambda: [numbered.raised(t, superscripts.get(i, ())) for i, t in enumerate(texts)],
            0.9,
            _SOME_DOUBT,
        ),
        (lambda: each(numbered.in_parentheses), 0.7, _SOME_DOUBT),
        (lambda: each(numbered.run_on), 0.5, _SOME_DOUBT),
    ]
    best_score = 0.0
    for find, weight, least in styles:
        if weight > best_score:
            markers = find()
            share = len(_cited(markers)) / total
            if share > least and share * weight > best_score:
                best, best_score = markers, share * weight
    # Papers mix styles now and then, and an entry that is plainly cited must not look uncited.
    for markers in [by_name, in_brackets] if numbered.has_numbers else [by_name]:
        cited = _cited(best)
        best = [
            sorted(
                [*old, *(marker for marker in new if marker.reference not in cited)], key=lambda m: m.start
            )
            for old, new in zip(best, markers, strict=True)
        ]
    return best


def _cited(markers: list[list[Citation]]) -> set[int]:
    return {marker.reference for block in markers for marker in block}
