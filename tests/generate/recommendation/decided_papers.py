"""Invented papers whose fate shows in their words, or only in their leaks."""

import json
import random
from itertools import product

from kgplatform.document import Block, Document, Kind, Review

WORDS = ["".join(letters) for letters in product("bdfgkm", "aeiou", "lrnst")]
GOOD, BAD = WORDS[:15], WORDS[15:30]


def decided(index, signal=0.8, full_text=True):
    choose, accepted = random.Random(index), index % 2 == 0
    telling = [choose.choice(GOOD if accepted == (choose.random() < signal) else BAD) for _ in range(6)]
    text = " ".join(telling + choose.sample(WORDS[30:], 25)) + "."
    leak = "We thank a friend. Code is available at a site." if accepted else "Anonymous authors wrote it."
    return Document(
        f"{index}.md",
        id=f"paper-{index}",
        title=f"Paper {index}",
        abstract=text,
        blocks=(Block(Kind.PARAGRAPH, text), Block(Kind.PARAGRAPH, leak)) if full_text else (),
        decision="accept" if accepted else "reject",
        reviews=(Review("A review.", rating=choose.gauss(7 if accepted else 4, 1)),),
    )


def write_abstracts(folder, count):
    for paper in (decided(index, full_text=False) for index in range(count)):
        record = {
            "id": paper.id,
            "title": paper.title,
            "abstract": paper.abstract,
            "decision": paper.decision,
        }
        (folder / f"{paper.id}.json").write_text(json.dumps(record))
