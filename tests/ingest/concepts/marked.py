"""Annotated text for tests, written as "«Method:BERT» helps «Task:parsing»."."""

import re

from kgplatform.document import Document
from kgplatform.ingest.concepts.annotation import Annotation, Example, Mention, Relation
from kgplatform.ingest.concepts.paper import collapse, paper_acronyms, sources
from kgplatform.ingest.concepts.words import split_text

MARK = re.compile(r"«(\w+):([^»]*)»")


def unmarked(text):
    return MARK.sub(r"\2", text)


def example(text, relations=(), clusters=()):
    """Relations (head, type, tail) and clusters count the marks from 0."""
    split = split_text(unmarked(text))
    mentions = []
    for mark in MARK.finditer(text):
        start = len(unmarked(text[: mark.start()]))
        inside = [n for n, (a, _) in enumerate(split.word_spans) if start <= a < start + len(mark[2])]
        mentions.append(Mention((inside[0], inside[-1]), mark[1], 0.9))
    spans = [mention.span for mention in mentions]
    edges = [Relation(spans[head], spans[tail], kind, 0.8) for head, kind, tail in relations]
    return Example(split.passage, Annotation(mentions, edges, [[spans[n] for n in c] for c in clusters]))


def concepts_of(text, relations=(), clusters=(), blocks=()):
    document = Document("paper.md", abstract=unmarked(text), blocks=blocks)
    [source] = sources(document, whole_text=False)
    return collapse([(source, example(text, relations, clusters).annotation)], paper_acronyms(document))
