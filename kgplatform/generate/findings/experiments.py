"""The datasets, baselines and metrics that a paper's experiments name."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from kgplatform.cypher.papers import StoredPaper
from kgplatform.document import Block, Document, Kind
from kgplatform.generate.findings.paper_text import Vocabulary
from kgplatform.ingest.concepts.names import is_proper, name_key
from kgplatform.suggestions.names import name_before
from kgplatform.suggestions.words import content_words

BASELINE, DATASET, METRIC = "baseline", "dataset", "metric"

_HEADING = re.compile(
    r"(?i)experiment|evaluat|result|empiric|benchmark|set-?up|baseline|data ?set"
    r"|comparison|numerical|simulation"
)
_NAME = r"(?<![\w\\{^-])(?:[A-Z]|[a-z]+(?=[A-Z]))[^\W_]+(?:[-.@][^\W_]+)*\+*(?![\w}])"
_ASIDE = r"(?:\s*(?:\([^()]{0,80}\)|\[[^\[\]]{0,80}\]))*\s*"
_NAMES = re.compile(_NAME)
_LIST = re.compile(rf"{_NAME}(?:{_ASIDE}(?:[,;/]\s*(?:and\s)?|and\s){_NAME})*{_ASIDE}")
_BRACKETS = re.compile(r"\([^()]*\d{4}[^()]*\)|\[[^\[\]]*\]")
_KIND_WORDS = {
    BASELINE: r"baselines?|competitors",
    DATASET: r"data ?sets?|benchmarks?|corpus|corpora",
    METRIC: r"metrics?|scores?",
}
_NAMELY = r"\b[\s,:(]*(?:(?:including|includes?|such as|namely|like|are|i\.e\.|e\.g\.)[\s,:]*)?(?:the\s)?\Z"
_COMPARING = (
    r"(?:compar\w+(?: [\w-]+){0,3} (?:with|against|to)|outperforms?|surpass(?:es)?|improves? over)\s\Z"
)
_BEFORE = {
    kind: re.compile(rf"(?i)\b(?:{words}){_NAMELY}" + (rf"|\b{_COMPARING}" if kind == BASELINE else ""))
    for kind, words in _KIND_WORDS.items()
}
_AFTER = {kind: re.compile(rf"(?:as (?:\w+ )?)?(?:{words})\b") for kind, words in _KIND_WORDS.items()}
_CUE_LENGTH = 60
_COMPARISON = re.compile(r"(?i)compar|baseline|outperform|surpass|state-of-the-art")


@dataclass
class Experiments:
    """All by the key of a name."""

    paper_id: str
    title: str
    spellings: dict[str, str] = field(default_factory=dict)
    # What the words around a name call it: "the Cora and PubMed datasets".
    kinds: Counter[tuple[str, str]] = field(default_factory=Counter)
    # The ids of the works that are cited for it.
    works: dict[str, set[str]] = field(default_factory=dict)
    said: Vocabulary = field(init=False)
    # The tables with their captions, and the sentences that compare.
    tabled: Vocabulary = field(init=False)
    compared: Vocabulary = field(init=False)


def experiment_blocks(document: Document) -> Iterator[Block]:
    """Tables, and the prose of sections on experiments with their subsections."""
    depth = None
    for block in document.blocks:
        if block.kind is Kind.HEADING:
            if depth is None or block.level <= depth:
                depth = block.level if _HEADING.search(block.text) else None
        elif block.kind is Kind.TABLE or (depth is not None and block.kind in (Kind.PARAGRAPH, Kind.CAPTION)):
            yield block


def read_experiments(paper: StoredPaper) -> Experiments:
    found = Experiments(paper.id, paper.document.title or paper.id)
    blocks = [Block(Kind.PARAGRAPH, paper.document.abstract or ""), *experiment_blocks(paper.document)]
    # "Cora" is a name and "Results" is not, since the paper also writes "results".
    plain = set(re.findall(r"\b[a-z]+\b", " ".join(block.text for block in paper.document.blocks)))
    for block in blocks:
        text = block.text
        for run in _LIST.finditer(text):
            names = [n for n in _NAMES.findall(_BRACKETS.sub(" ", run[0])) if _is_name(n, plain)]
            kinds = list(_kinds_around(text, run)) if names and block.kind is not Kind.TABLE else []
            for name in names:
                key = name_key(name)
                found.spellings.setdefault(key, name)
                found.kinds.update((key, kind) for kind in kinds)
    for block in paper.document.blocks:
        for citation in block.citations:
            work = paper.cited_ids[citation.reference]
            if work and (
                cited := name_before(block.text[max(0, citation.start - _CUE_LENGTH) : citation.start])
            ):
                found.works.setdefault(name_key(cited), set()).add(work)
    found.said = Vocabulary(" ".join(block.text for block in blocks))
    found.tabled = Vocabulary(" ".join(block.text for block in blocks if block.kind is not Kind.PARAGRAPH))
    found.compared = Vocabulary(" ".join(_comparing(blocks)))
    return found


def _is_name(word: str, plain: set[str]) -> bool:
    return is_proper(word) or (word.isalpha() and word.lower() not in plain and bool(content_words(word)))


def _kinds_around(text: str, run: re.Match[str]) -> Iterator[str]:
    start = max(0, run.start() - _CUE_LENGTH)
    for kind in _KIND_WORDS:
        if _AFTER[kind].match(text, run.end()) or _BEFORE[kind].search(text, start, run.start()):
            yield kind


def _comparing(blocks: list[Block]) -> Iterator[str]:
    for block in blocks:
        if block.kind is Kind.TABLE:
            yield block.text
        else:
            yield from filter(_COMPARISON.search, re.split(r"\.\s(?=[A-Z])", block.text))
