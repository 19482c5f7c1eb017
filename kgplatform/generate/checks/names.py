"""Names and numbers in a sentence that its paper does not have."""

from __future__ import annotations

import re

from kgplatform.document import Document, Kind
from kgplatform.generate.checks.passages import Passages
from kgplatform.generate.findings.paper_text import texts
from kgplatform.ingest.labels import label_key
from kgplatform.text import plain_words, squash

_KINDS = {"fig": Kind.FIGURE, "tab": Kind.TABLE, "sec": Kind.HEADING, "app": Kind.HEADING, "eq": Kind.FORMULA}
_LABEL = r"\(?(?-i:[A-Z](?:\.?\d+)*\b|\d+(?:\.\d+)*)[a-z]?\)?"
_ELEMENT = re.compile(
    r"\b(?P<word>fig(?:ure)?|tab(?:le)?|sec(?:tion)?|app(?:endix)?|eq(?:n|uation)?|theorem|thm|lemma|algorithm"
    rf"|proposition|corollary|definition|assumption|remark)s?(?:\.\s*|\s+|(?=\d))(?P<labels>{_LABEL}(?:(?:, ?| and | ?[-–&] ?){_LABEL})*)",
    re.IGNORECASE,
)
# The model sees no line or page and has no bibliography of its own, so these can only be made up.
_UNVERIFIABLE = re.compile(
    r"\b(?:lines?|pages?|L|p\.) ?\d|\[[^\]]{1,12}\]|https?://|\btypos?\b", re.IGNORECASE
)
_ENUMERATOR = re.compile(r"(?<![\w.])\(?(?:\d|[ivx]{1,3}|[a-e])\)")
_NUMBER = re.compile(r"(?<![A-Za-z\d])\d+(?:[.,]\d+)*")
_COUNTED = re.compile(
    r"\b(one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|single)\s+((?:[\w-]+\s+){0,2}?)"
    r"(dataset|benchmark|baseline|task|model|environment|seed|domain|language|architecture|metric)s?\b",
    re.IGNORECASE,
)
_NAME = re.compile(
    r"\b\w+[A-Z]\w*(?:-\w+)*|\b[A-Za-z]+-?\d\w*|(?<=[\w,;(] )[A-Z]\w+(?:-\w+)*|(?<=\()[A-Z]\w+"
)
_EXAMPLES = re.compile(r"\b(?:such as|e\.g\.,?|(?<!would )(?<!'d )(?<!I )like)\s+([^.?;)]{3,120})")
_QUOTED = re.compile(r"[\"“]([^\"“”]{2,200})[\"”]")
_NOT_NAMES = frozenset({"sota", "ai", "ml", "neurips", "iclr"})


class Inventory:
    """What the paper has, to hold a sentence against."""

    def __init__(self, document: Document, passages: Passages) -> None:
        parts = [document.title or "", *(text for _, text in texts(document))]
        self._passages = passages
        self._numbers = set(_NUMBER.findall(" ".join(parts)))
        text = " ".join([*parts, *(reference.raw for reference in document.references)])
        words = plain_words(text)
        self._spaced = f" {' '.join(words)} "
        self._words = {*words, *map("".join, zip(words, words[1:], strict=False))}
        self._terms = set(passages.terms(text))
        self._labels = {(block.kind, label_key(block.label)) for block in document.blocks if block.label}

    def invented(self, sentence: str) -> str | None:
        """The first thing that `sentence` names and the paper lacks."""
        if unverifiable := _UNVERIFIABLE.search(sentence):
            return unverifiable[0]
        for element in _ELEMENT.finditer(sentence):
            if not all(
                self._has_element(element["word"], label) for label in re.findall(_LABEL, element["labels"])
            ):
                return element[0]
        rest = _ENUMERATOR.sub("", _ELEMENT.sub("it", sentence))
        lacking = [
            *(name for name in _NAME.findall(rest) if not self._has_name(name)),
            *(number for number in _NUMBER.findall(rest) if number not in self._numbers),
            *(quote for quote in _QUOTED.findall(rest) if not self._has_phrase(quote)),
            *(count[0] for count in _COUNTED.finditer(rest) if not self._has_count(count[1], count[3])),
            *(
                listed
                for listed in _EXAMPLES.findall(rest)
                if set(self._passages.terms(listed)) - self._terms
            ),
        ]
        return lacking[0] if lacking else None

    def _has_element(self, word: str, label: str) -> bool:
        label = re.sub(r"[()]|(?<=\d)[a-z]", "", label)
        kind = next((kind for start, kind in _KINDS.items() if word.lower().startswith(start)), None)
        return (kind, label_key(label)) in self._labels if kind else self._has_phrase(f"{word} {label}")

    def _has_name(self, name: str) -> bool:
        key = squash(name)
        if key in _NOT_NAMES or self._words & {key, key.removesuffix("s"), f"{key}s"}:
            return True
        # "BERT-based" names only BERT, but "GPT-4" is not "GPT".
        stem = re.sub(r"(?:-[a-z]+)+$", "", name)
        return self._has_name(stem) if stem != name else self._has_phrase(name)

    def _has_phrase(self, phrase: str) -> bool:
        return f" {' '.join(plain_words(phrase))} " in self._spaced

    def _has_count(self, number: str, noun: str) -> bool:
        return re.search(rf" {number.lower()} (?:\w+ ){{0,5}}{noun.lower()}", self._spaced) is not None
