"""REFERS_TO against the publisher's own cross-references, for papers that come as both PDF and JATS.

    python -m benchmarks.cross_references DATA_FOLDER

An edge is right when its paragraph and its target both are. The gold edges are read from the XML here,
since the JATS reader adds links of its own.
"""

from __future__ import annotations

import re
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from msgspec.structs import replace
from rapidfuzz import fuzz, process

from kgplatform.cli.output import print_rows
from kgplatform.document import CrossReference, Document, Kind
from kgplatform.ingest.labels import label_key
from kgplatform.ingest.linking import link
from kgplatform.ingest.reading import parse
from kgplatform.structure import primitive_edges
from kgplatform.text import squash

TARGETS = {
    "fig": Kind.FIGURE,
    "fig-group": Kind.FIGURE,
    "table-wrap": Kind.TABLE,
    "sec": Kind.HEADING,
    "app": Kind.HEADING,
    "disp-formula": Kind.FORMULA,
}
OUTSIDE_FLOATS = "not(ancestor::fig or ancestor::table-wrap or ancestor::supplementary-material)"
# Per cent of likeness. A part of a paragraph will do, since score-parse scores where paragraphs end.
SAME_PARAGRAPH, SAME_TARGET = 85, 70
SHORTEST_PARAGRAPH = 30


class Gold(NamedTuple):
    journal: str
    paragraphs: list[str]
    # By kind and id: the caption, title or number that tells the element from others.
    targets: dict[Kind, dict[str, str]]
    edges: set[tuple[int, str]]


def read_gold(path: Path) -> Gold:
    root = etree.parse(path, etree.XMLParser(resolve_entities=False)).getroot()
    parts = root.xpath("body | back | floats-group")
    targets: dict[Kind, dict[str, str]] = defaultdict(dict)
    for element in (element for part in parts for element in part.iter(*TARGETS) if element.get("id")):
        name = "".join(element.xpath("(label | title | caption)//text()"))
        targets[TARGETS[element.tag]][element.get("id")] = squash(name)
    ids = {key for of_kind in targets.values() for key in of_kind}
    # A list in a paragraph is printed as paragraphs of its own.
    elements = root.xpath(f"(body | back//app)//p[{OUTSIDE_FLOATS}]")
    paragraphs, edges = [], set()
    for index, element in enumerate(elements):
        own = f"[count(ancestor::p) = {len(element.xpath('ancestor-or-self::p'))} and {OUTSIDE_FLOATS}]"
        paragraphs.append(squash("".join(element.xpath(f".//text(){own}"))))
        named = " ".join(element.xpath(f".//xref{own}/@rid")).split()
        edges |= {(index, key) for key in named if key in ids}
    return Gold(root.findtext(".//journal-title") or "", paragraphs, targets, edges)


def found_edges(document: Document, gold: Gold, whole_paragraphs: bool) -> set[tuple[int | str, str]]:
    """The document's edges in the gold's terms. What matches nothing keeps a name of its own."""
    captions = {block.caption_of: block.text for block in document.blocks if block.kind is Kind.CAPTION}
    long_enough = {i: text for i, text in enumerate(gold.paragraphs) if len(text) >= SHORTEST_PARAGRAPH}
    edges: set[tuple[int | str, str]] = set()
    for head, relation, tail in primitive_edges(document):
        if relation != "REFERS_TO":
            continue
        text, target = squash(document.blocks[head].text), document.blocks[tail]
        paragraph = process.extractOne(text, gold.paragraphs, scorer=fuzz.ratio, score_cutoff=90)
        if not paragraph and not whole_paragraphs:
            paragraph = process.extractOne(
                text, long_enough, scorer=fuzz.partial_ratio, score_cutoff=SAME_PARAGRAPH
            )
        name = target.label or "" if target.kind is Kind.FORMULA else captions.get(tail, target.text)
        match = process.extractOne(
            squash(name), gold.targets[target.kind], scorer=fuzz.ratio, score_cutoff=SAME_TARGET
        )
        edges.add((paragraph[2] if paragraph else f"#{head}", match[2] if match else f"#{tail}"))
    return edges


def relinked(document: Document) -> Document:
    return link(replace(document, blocks=tuple(replace(b, cross_references=()) for b in document.blocks)))


def with_baseline_links(document: Document) -> Document:
    """One pattern: "Figure", "Fig." or "Table", and one number."""
    floats = {(b.kind, label_key(b.label)): i for i, b in enumerate(document.blocks) if b.label}

    def mentions(text: str) -> tuple[CrossReference, ...]:
        found = re.finditer(r"(Figure|Fig\.|Table) ?(\d+)", text)
        named = [(m, Kind.TABLE if m[1] == "Table" else Kind.FIGURE) for m in found]
        return tuple(CrossReference(*m.span(), kind, m[2], floats.get((kind, m[2]))) for m, kind in named)

    blocks = tuple(replace(block, cross_references=mentions(block.text)) for block in document.blocks)
    return replace(document, blocks=blocks)


# The name, the file that is read, how it is linked, and whether a paragraph must be whole.
SYSTEMS: list[tuple[str, str, Callable[[Document], Document], bool]] = [
    ("PDF", "pdf", lambda document: document, False),
    ("PDF, whole paragraphs only", "pdf", lambda document: document, True),
    ("PDF, one pattern", "pdf", with_baseline_links, False),
    ("JATS text", "jats.xml", relinked, False),
    ("JATS text, one pattern", "jats.xml", with_baseline_links, False),
]


def is_held_out(journal: str) -> bool:
    return zlib.crc32(squash(journal).encode()) % 2 == 0


def main(folder: Path) -> None:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for path in sorted((folder / "pdfs").glob("*.jats.xml")):
        gold = read_gold(path)
        documents = {
            end: parse(path.with_name(path.name.replace("jats.xml", end))) for end in ("pdf", "jats.xml")
        }
        part = "held out" if is_held_out(gold.journal) else "development"
        for name, ending, linked, whole_paragraphs in SYSTEMS:
            found = found_edges(linked(documents[ending]), gold, whole_paragraphs)
            counts[part, name].update(
                papers=1, gold=len(gold.edges), found=len(found), right=len(found & gold.edges)
            )
    rows = [
        {
            "journals": part,
            "system": name,
            "papers": count["papers"],
            "edges": count["gold"],
            "precision": round(100 * count["right"] / max(1, count["found"]), 1),
            "recall": round(100 * count["right"] / max(1, count["gold"]), 1),
            "F1": round(200 * count["right"] / max(1, count["found"] + count["gold"]), 1),
        }
        for (part, name), count in counts.items()
    ]
    print_rows(rows, as_json=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
