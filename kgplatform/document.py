"""The typed, immutable record of a paper that every reader returns."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct

# Left, top, right and bottom in PDF points, from the top left corner of the page.
Box = tuple[float, float, float, float]


class Kind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    FIGURE = "figure"
    TABLE = "table"
    FORMULA = "formula"
    CAPTION = "caption"


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable and free of cycles, so the garbage collector need not walk the millions that a load makes."""


class Region(Record, frozen=True):
    """Where a block's text is printed, from character `start` on. Pages count from 1."""

    page: int
    bbox: Box
    start: int = 0


class Citation(Record, frozen=True):
    """`text[start:end]` cites `Document.references[reference]`. A range gives one for each entry."""

    start: int
    end: int
    reference: int


class CrossReference(Record, frozen=True):
    """`text[start:end]` names the section, figure, table or formula that is printed as `label`."""

    start: int
    end: int
    kind: Kind
    label: str
    # An index into `Document.blocks`, or None where the paper has no such element.
    target: int | None = None


class Block(Record, frozen=True):
    kind: Kind
    # As printed: a heading keeps its number and a caption its "Figure 2:". A figure may have none.
    text: str
    # The depth of a heading, from 1.
    level: int = 0
    # The printed number of a heading, figure, table or formula: "3.1", "A", "IV", "S2".
    label: str | None = None
    # One for each column or page that the block runs through; none in a format without pages.
    regions: tuple[Region, ...] = ()
    citations: tuple[Citation, ...] = ()
    cross_references: tuple[CrossReference, ...] = ()
    # For a caption, the index of its figure, table or formula.
    caption_of: int | None = None

    @property
    def cites(self) -> list[int]:
        return sorted({citation.reference for citation in self.citations})

    def page_at(self, offset: int = 0) -> int | None:
        """The page on which the character at `offset` is printed."""
        pages = [region.page for region in self.regions if region.start <= offset]
        return pages[-1] if pages else None


class Reference(Record, frozen=True):
    """A bibliography entry, or the far end of an edge in a citation list."""

    # The printed entry, without its label.
    raw: str = ""
    title: str | None = None
    # Given names first: "A. Vaswani", "Laurens van der Maaten".
    authors: tuple[str, ...] = ()
    year: int | None = None
    venue: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    url: str | None = None
    # As on `Document`.
    id: str | None = None
    external_ids: tuple[str, ...] = ()
    # What the text cites it by, without brackets: "12", "KB15".
    label: str | None = None
    regions: tuple[Region, ...] = ()


class Review(Record, frozen=True):
    text: str
    rating: float | None = None
    is_meta: bool = False


class HiddenText(Record, frozen=True):
    """Text that is in the file but that a reader of the page cannot see."""

    text: str
    # "white", "tiny", "off the page" or "invisible".
    reason: str
    page: int
    bbox: Box


class Document(Record, frozen=True):
    """A paper, or as much as a file says about one: a citation list gives only ids."""

    # The path of the file, as it was given.
    source: str
    # The id that the user's own data gives the paper. It becomes `Paper.id`.
    id: str | None = None
    # Ids in public catalogues, with their scheme: "openalex:W2741809807", "s2:649def34".
    external_ids: tuple[str, ...] = ()
    title: str | None = None
    # Given names first. An anonymous paper has none.
    authors: tuple[str, ...] = ()
    abstract: str | None = None
    abstract_regions: tuple[Region, ...] = ()
    year: int | None = None
    venue: str | None = None
    # In lower case, without a resolver: "10.1000/xyz".
    doi: str | None = None
    # Without a version: "1706.03762", "hep-th/9711200".
    arxiv_id: str | None = None
    # The body and appendices in reading order, without front matter, abstract and bibliography.
    blocks: tuple[Block, ...] = ()
    references: tuple[Reference, ...] = ()
    reviews: tuple[Review, ...] = ()
    # "accept", "reject" or "workshop".
    decision: str | None = None
    citation_count: int | None = None
    # Printed text that is in no other field, such as footnotes and keywords. A check that says "nowhere"
    # has to look here too.
    loose_text: str = ""
    hidden_text: tuple[HiddenText, ...] = ()
    # What the reader could not read, such as a page that is only an image.
    warnings: tuple[str, ...] = ()

    @property
    def has_text(self) -> bool:
        return bool(self.blocks)
