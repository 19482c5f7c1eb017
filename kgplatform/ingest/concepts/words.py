"""Running text as sentences of words, split as in SciERC: hyphenated words whole, punctuation apart."""

from __future__ import annotations

import re
from typing import NamedTuple

from kgplatform.ingest.concepts.annotation import Passage
from kgplatform.text import sentence_spans

_FORMULA = r"\$[^$\s][^$\n]{0,80}\$(?!\d)|\\\(.{1,200}?\\\)"
_PART = rf"(?:{_FORMULA}|[^\W_](?:[^\W_]|[\u0300-\u036f])*\+*)"
_WORD = re.compile(
    rf"""(?P<markup>\\(?:text[a-z]{{2,4}}|emph|underline|url|em|it|bf)\b|\\(?!\(.{{1,200}}?\\\))|[*_{{}}~\u00ad\u200b])
    |https?://[^\s{{}}]*[\w/]
    |(?:e\.g|i\.e|etc|al|vs|cf)\.
    |['’]s\b
    |{_PART}(?:(?:[-‐‑–/&@]|(?<=\d)[.,](?=\d))?{_PART}|(?<=[A-Z])\*(?![*\w]))*
    |--+|\S""",
    re.VERBOSE,
)
_TYPOGRAPHY = str.maketrans("’‘“”‐‑–", "''\"\"---")
_CLOSING = frozenset([*")],.;:?!", "'s"])


class SplitText(NamedTuple):
    text: str
    passage: Passage
    # The characters of each sentence and of each word.
    sentence_spans: list[tuple[int, int]]
    word_spans: list[tuple[int, int]]


def split_text(text: str) -> SplitText:
    """Markdown and LaTeX emphasis is left out, and an inline formula is one word."""
    plain = text.translate(_TYPOGRAPHY)
    found = {
        (start, end): [word for word in _WORD.finditer(plain, start, end) if not word["markup"]]
        for start, end in sentence_spans(text)
    }
    sentences = {span: words for span, words in found.items() if words}
    passage = Passage([[word[0] for word in words] for words in sentences.values()])
    return SplitText(
        text, passage, list(sentences), [w.span() for words in sentences.values() for w in words]
    )


def join_words(passage: Passage) -> SplitText:
    """The text of a passage that came as words."""
    text, sentences, words = "", [], []
    for sentence in passage.sentences:
        start = len(text)
        for word in sentence:
            if text and not text.endswith(("(", "[")) and word not in _CLOSING:
                text += " "
            words.append((len(text), len(text) + len(word)))
            text += word
        sentences.append((start, len(text)))
    return SplitText(text, passage, sentences, words)
