"""Small documents for tests."""

import re

from kgplatform.document import Block, Citation, CrossReference, Document, Kind, Reference, Region

ADAM = Reference(
    raw="D. Kingma and J. Ba. Adam: A method for stochastic optimization. In ICLR, 2015.",
    title="Adam: A method for stochastic optimization",
    authors=("D. Kingma", "J. Ba"),
    year=2015,
)
LINE = Reference(
    raw="J. Tang et al. LINE: Large-scale information network embedding. In WWW, 2015.",
    title="LINE: Large-scale information network embedding",
    authors=("J. Tang",),
    year=2015,
)


def on_page(page):
    return (Region(page, (72.0, 100.0, 540.0, 160.0)),)


def paragraph(text, page=1, **targets):
    """Links each "[n]" to entry n, and each "Figure n" or "Table n" to `targets["figure_n"]`."""
    citations = tuple(Citation(m.start(), m.end(), int(m[1]) - 1) for m in re.finditer(r"\[(\d+)\]", text))
    mentions = tuple(
        CrossReference(m.start(), m.end(), Kind(m[1].lower()), m[2], targets.get(f"{m[1].lower()}_{m[2]}"))
        for m in re.finditer(r"(Figure|Table) (\d+)", text)
    )
    return Block(Kind.PARAGRAPH, text, regions=on_page(page), citations=citations, cross_references=mentions)


def paper(title="Sparse attention over citation graphs", references=(ADAM, LINE), **fields):
    markers = " ".join(f"[{number}]" for number in range(1, len(references) + 1))
    blocks = (
        Block(Kind.HEADING, "1 Introduction", level=1, label="1", regions=on_page(1)),
        paragraph(f"We build on earlier work {markers}. Figure 1 gives the outline.", figure_1=3),
        Block(Kind.HEADING, "1.1 Outline", level=2, label="1.1", regions=on_page(2)),
        Block(Kind.FIGURE, "", label="1", regions=on_page(2)),
        Block(Kind.CAPTION, "Figure 1: The outline.", caption_of=3, regions=on_page(2)),
        Block(Kind.HEADING, "2 Results", level=1, label="2", regions=on_page(2)),
        paragraph(f"These are the results of {title}.", page=2),
    )
    defaults = {
        "source": f"{title}.pdf",
        "authors": ("First Author", "Second Writer"),
        "abstract": f"A study of {title}.",
        "blocks": blocks,
    }
    return Document(**defaults | fields, title=title, references=tuple(references))
