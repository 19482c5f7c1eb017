"""Papers of made-up words, in which each section has a topic and a paragraph shares its figure's terms."""

import functools

import numpy as np

from kgplatform.document import Block, CrossReference, Document, Kind, Review
from kgplatform.embed.relations.elements import element_texts, encode_paper
from kgplatform.embed.relations.refiner import Refiner
from kgplatform.embed.relations.settings import Settings
from kgplatform.embed.relations.training import train_relations
from kgplatform.embed.text_vectors import WordEncoder

TOPICS = 40
_LETTERS = "bcdfghklmn"


def _word(prefix, number):
    return prefix + "".join(_LETTERS[int(digit)] for digit in str(number))


def _text(random, topic, length):
    return " ".join(_word("to", 8 * topic + offset) for offset in random.integers(8, size=length))


def invented_paper(number, sections=4):
    """Its rating and citations rise with its use of the word "lucid"."""
    random = np.random.default_rng(number)
    merit = random.random()
    blocks = []
    for section, topic in enumerate(random.integers(TOPICS, size=sections), 1):
        blocks.append(Block(Kind.HEADING, f"{section} {_text(random, topic, 3)}", 1, str(section)))
        terms = " ".join(_word("ra", term) for term in random.integers(10**6, size=6))
        figure = len(blocks) + 3
        about_figure = random.integers(3)
        for index in range(3):
            text = _text(random, topic, 14) + " lucid" * int(random.random() < merit) * 8
            if index != about_figure:
                blocks.append(Block(Kind.PARAGRAPH, f"{text}."))
            elif random.random() < 0.1:
                blocks.append(Block(Kind.PARAGRAPH, f"{text} {terms}."))
            else:
                name = f"Figure {section}"
                marker = CrossReference(0, len(name), Kind.FIGURE, str(section), figure)
                blocks.append(Block(Kind.PARAGRAPH, f"{name} {text} {terms}.", cross_references=(marker,)))
        blocks.append(Block(Kind.FIGURE, "", label=str(section)))
        caption = f"Figure {section}: {terms} {_text(random, topic, 3)}."
        blocks.append(Block(Kind.CAPTION, caption, caption_of=figure))
    return Document(
        source=f"paper-{number}.md",
        id=f"paper-{number}",
        title=f"A study of {_word('su', number)} and {_text(random, number % TOPICS, 4)}",
        abstract=_text(random, number % TOPICS, 20),
        year=2020,
        blocks=tuple(blocks),
        reviews=(Review("A review.", 3 + 5 * merit), Review("A meta-review.", 100.0, is_meta=True)),
        citation_count=int(5 * np.expm1(4 * merit)),
    )


@functools.cache
def encoded_papers():
    """A word encoder, and 100 papers as it encodes them."""
    papers = [invented_paper(number) for number in range(100)]
    encoder = WordEncoder.fit((text for paper in papers for text in element_texts(paper)), 32, seed=0)
    return encoder, [encode_paper(paper, encoder) for paper in papers]


@functools.cache
def refiner():
    encoder, papers = encoded_papers()
    return Refiner(encoder, train_relations(papers, Settings(steps=20)), rule=None)
