"""Slips that give a sentence away as broken, whatever it claims."""

from __future__ import annotations

import re

from kgplatform.text import plain_words

# "graph graph", "A and A", "between A and A".
_STUTTER = re.compile(
    r"(?<![\w-])([^\W\d][\w-]+(?: [\w-]+){0,4}),? (?:(?:and|or|and the|than|to|with|vs\.?) )?\1(?![\w-])",
    re.I,
)
_IDIOMS = re.compile(r"(more|less|over|again|that|had|end|one|side|time|image|text|sequence) .*", re.I)
_REPEATED_WORDS = 5


def garbled(sentence: str) -> str | None:
    """The words that are wrong."""
    if sentence.count("(") > sentence.count(")") or sentence.count('"') % 2:
        return sentence
    for stutter in _STUTTER.finditer(sentence):
        if not _IDIOMS.fullmatch(stutter[0]):
            return stutter[0]
    words = plain_words(sentence)
    runs = [" ".join(words[at : at + _REPEATED_WORDS]) for at in range(len(words) - _REPEATED_WORDS + 1)]
    return next((run for run in runs if runs.count(run) > 1), None)
