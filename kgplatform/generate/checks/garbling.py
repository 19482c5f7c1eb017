"""Slips that give a sentence away as broken, whatever it claims."""

from __future__ import annotations

import re

from kgplatform.text import plain_words

# "graph graphs", "A and A", "A is faster than A".
_STUTTER = re.compile(
    r"(?<![\w-])([^\W\d][\w-]+(?: [\w-]+){0,4}),? "
    r"(?:(?:and|or|and the|to|with|vs\.?|(?:\w+ ){0,3}than) )?\1s?(?![\w-])",
    re.IGNORECASE,
)
_IDIOM = re.compile(r"(?:more|less|over|again|end|one|side|time|image|text|sequence) ", re.IGNORECASE)
# The model reads a formula as "...".
_FRAGMENT = re.compile(r"\.\.\.|…|\([^)]*$|^[^(]*[a-z]{2}\)")
_RIVAL = (
    r"(?:\b(?:compar\w+|outperforms?|same)\b[^.]{0,50}?\b(?:to|with|and|as)|outperforms?|than|existing|other)"
)
_REPEATED_WORDS = 4


def garbled(sentence: str, own_name: str | None = None) -> str | None:
    """The words that are wrong. `own_name` is that of the paper's method, which is no rival of itself."""
    if fragment := _FRAGMENT.search(sentence):
        return fragment[0]
    for stutter in _STUTTER.finditer(sentence):
        if not _IDIOM.match(stutter[0]):
            return stutter[0]
    itself = r"(?:proposed\b" + (rf"|{re.escape(own_name)}(?![\w-]))" if own_name else ")")
    if rival := re.search(rf"{itself}.*?{_RIVAL} (?:the |standard )?{itself}", sentence):
        return rival[0]
    words = plain_words(sentence)
    runs = [" ".join(words[at : at + _REPEATED_WORDS]) for at in range(len(words) - _REPEATED_WORDS + 1)]
    return next((run for run in runs if runs.count(run) > 1), None)
