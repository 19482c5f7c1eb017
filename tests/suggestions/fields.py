"""Made-up papers in two fields, each of which has its own words, classics and benchmarks."""

import random

from kgplatform.document import Block, Document, Kind, Reference
from tests.papers import on_page, paragraph

WORDS = {
    "graphs": "graph node edge neighbour pruning citation embedding convolution spectral walk".split(),  # noqa: SIM905
    "herbs": "basil extract leaf antifungal ethanol plant oil inhibition tissue dose".split(),  # noqa: SIM905
}


def made_up(seed):
    draw = random.Random(seed)
    return "".join(draw.choice("bdfgklmnprtvz") + draw.choice("aiou") for _ in range(4))


def work(field, number, year=2015):
    key = f"{field} {number}"
    title = (
        f"{made_up(key).title()} {made_up(key + 'a')} for {WORDS[field][number % 10]} {made_up(key + 'b')}"
    )
    author = f"A. {made_up(key + 'c').title()}"
    return Reference(raw=f"{author}. {title}. {year}.", title=title, authors=(author,), year=year)


def article(field, name, references, year=2020, experiments="We ran it.", **fields):
    own = " ".join(made_up(f"{name} {number}") for number in range(12))
    markers = " ".join(f"[{number}]" for number in range(1, len(references) + 1))
    defaults = {
        "id": name,
        "title": f"On {made_up(name)} and {made_up(name + '2')} {made_up(name + '3')}",
        "authors": (f"B. {made_up(name + '4').title()}",),
        "abstract": f"We study {', '.join(WORDS[field])}. We propose {own}.",
        "blocks": (
            Block(Kind.HEADING, "1 Introduction", level=1, regions=on_page(1)),
            paragraph(f"Earlier work includes {markers}."),
            Block(Kind.HEADING, "2 Experiments", level=1, regions=on_page(2)),
            paragraph(experiments, page=2),
        ),
    }
    return Document(f"{name}.pdf", year=year, references=tuple(references), **defaults | fields)


def works(field, numbers):
    return [work(field, number) for number in numbers]


def library(field="graphs", size=5, **options):
    """All cite works 0 to 5, and each one more of its own."""
    return [article(field, f"{field}{n}", works(field, [*range(6), 10 + n]), **options) for n in range(size)]


def submission(references=None, **options):
    """Overlooks work 5."""
    return article("graphs", "submission", references or works("graphs", range(5)), **{"id": None} | options)
