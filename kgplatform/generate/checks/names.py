"""Names and numbers in a sentence that its paper does not have."""

from __future__ import annotations

import re
from collections.abc import Iterator

from anyascii import anyascii

from kgplatform.document import Document, Kind
from kgplatform.generate.checks.passages import Passages
from kgplatform.generate.findings.paper_text import texts
from kgplatform.ingest.concepts.acronyms import find_acronyms
from kgplatform.ingest.labels import label_key
from kgplatform.text import plain_words

# Acronyms, words with a digit, and capitalised words within a sentence.
NAME = re.compile(
    r"(?<![\w-])(?:[\w-]*\w-?[A-Z]|[A-Za-z][\w-]*\d|\d+[A-Z]|(?:(?<=[\w,;] )|(?<=\())[A-Z]\w)"
    r"\w*(?:-\w+|\.\d+)*\+*"
)
_NOT_NAMES = frozenset({"SOTA", "SoTA", "AI", "ML"})
_TITLED_RUN = re.compile(r"(?<=[\w,;] )[A-Z][a-z]+(?:[ -][A-Z][a-z]+)+")
_KINDS = {"fig": Kind.FIGURE, "tab": Kind.TABLE, "sec": Kind.HEADING, "app": Kind.HEADING, "eq": Kind.FORMULA}
_LABEL = r"\(?(?-i:[A-Z](?:\.?\d+)*\b|\d+(?:\.\d+)*)[a-z]?\)?"
_ELEMENT = re.compile(
    r"\b(?P<word>fig(?:ure)?|tab(?:le)?|sec(?:tion)?|app(?:endix)?|eq(?:n|uation)?|theorem|thm|lemma"
    r"|algorithm|proposition|corollary|definition|assumption|remark)s?(?:\.\s*|\s+|(?=\d))"
    rf"(?P<labels>{_LABEL}(?:(?:, ?| and | ?[-–&] ?){_LABEL})*)",
    re.IGNORECASE,
)
# The model sees no line or page, so these can only be made up.
_UNVERIFIABLE = re.compile(r"\b(?:[Ll]ines?|[Pp]ages?|L(?=\d\d)|p\.) ?\d+|https?://|\b[Tt]ypos?\b")
_CITATION = re.compile(r"\S* ?\[[^\]]{1,30}\]|\w+ et al\b")
_ENUMERATOR = re.compile(r"(?<![\w.])\(?(?:\d|[ivx]{1,3}|[a-e])\)")
_NUMBER = re.compile(r"(?<![A-Za-z\d])(?<![A-Za-z]-)(?<!\d\.)\d+(?:[.,]\d+)*")
NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNTED = re.compile(
    rf"\b({'|'.join(NUMBER_WORDS)}|(?<=a )single|\d+) (?:(?!of )[\w-]+ ){{0,2}}?"
    r"(dataset|benchmark|baseline|task|model|environment|seed|domain|language|architecture|metric)s?\b",
    re.IGNORECASE,
)
_EXAMPLES = re.compile(
    r"\b(?:such as|e\.g\.,?|(?<!would )(?<!'d )like) (?!how|wh)((?:(?! (?:is|are|which|but) )[^.?;)]){3,120})"
)
_QUOTED = re.compile(r"[\"“]([^\"“”]{2,200})[\"”]")
_BRACKETED_ACRONYM = re.compile(r"([\w-]+ [\w-]+) \(([\w-]*[A-Z][\w-]*[A-Z][\w-]*?)s?\)")


def find_name(name: str, text: str) -> re.Match[str] | None:
    """However it is spaced or hyphenated. "CLIP" is not the word "clip", nor "GPT-3" a part of "GPT-3.5"."""
    pieces = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|\+", re.sub(r"(?<=[\w]{2})s$", "", name))
    pattern = r"[\W_]{0,3}".join(map(re.escape, pieces)) + (
        r"(?!\.?\d)" if name[-1].isdigit() else r"s?(?![a-z])"
    )
    is_word = name.istitle() or not name.isalpha()
    for found in re.finditer(pattern, text, re.IGNORECASE):
        if not text[found.start() - 1 : found.start()].isalnum() and (is_word or not found[0].islower()):
            return found
    return None


class Inventory:
    """What the paper has, to hold a sentence against."""

    def __init__(self, document: Document, passages: Passages) -> None:
        own = [document.title or "", *(text for _, text in texts(document))]
        self._passages = passages
        self._text = anyascii("\n".join([*own, *(reference.raw for reference in document.references)]))
        self._words = f" {' '.join(plain_words(self._text))} "
        self._labels = {(block.kind, label_key(block.label)) for block in document.blocks if block.label}
        self._known_names = dict.fromkeys(_NOT_NAMES, True)
        self.acronyms = find_acronyms(own)

    def invented(self, sentence: str) -> str | None:
        """The first thing that `sentence` names and the paper lacks."""
        return next(self._lacking(anyascii(sentence)), None)

    def _lacking(self, sentence: str) -> Iterator[str]:
        yield from _UNVERIFIABLE.findall(sentence)
        for element in _ELEMENT.finditer(sentence):
            if not all(self._has_element(element["word"], n) for n in re.findall(_LABEL, element["labels"])):
                yield element[0]
        rest = _ENUMERATOR.sub("", _ELEMENT.sub("it", sentence))
        yield from (name for name in NAME.findall(rest) if not self._has_name(name))
        yield from (count[0] for count in _COUNTED.finditer(rest) if not self._has_count(count[1], count[2]))
        yield from (n for n in _NUMBER.findall(_COUNTED.sub("", rest)) if not self._has_number(n, rest))
        phrases = [*_QUOTED.findall(rest), *_TITLED_RUN.findall(rest), *_CITATION.findall(rest)]
        yield from (phrase for phrase in phrases if not self._has_phrase(phrase))
        for listed in _EXAMPLES.findall(rest):
            if not all(map(self._passages.uses, self._passages.terms(NAME.sub("", f"as {listed}")))):
                yield listed
        for spelled in _BRACKETED_ACRONYM.finditer(rest):
            if not self._is_spelled_right(spelled[2], spelled[1], rest):
                yield spelled[0]

    def _has_element(self, word: str, label: str) -> bool:
        label = re.sub(r"[()]|(?<=\d)[a-z]", "", label)
        kind = next((kind for start, kind in _KINDS.items() if word.lower().startswith(start)), None)
        return (kind, label_key(label)) in self._labels if kind else self._has_phrase(f"{word} {label} ")

    def _has_name(self, name: str) -> bool:
        # "BERT-based" and "non-IID" name only BERT and IID, but "GPT-4" is not "GPT".
        core = re.sub(r"(?:-[a-z]+)+$|^(?:[a-z]+-)+(?=[A-Z])", "", name)
        if core not in self._known_names:
            self._known_names[core] = find_name(core, self._text) is not None
        return self._known_names[core]

    def _has_number(self, number: str, sentence: str) -> bool:
        """A paper has nearly every small number somewhere, so it must stand near a word of the sentence."""
        words = {term for term in self._passages.terms(sentence) if term.isalpha()}
        return any(
            number in passage.text and number in _NUMBER.findall(passage.text) and words & set(passage.terms)
            for passage in self._passages.all
        )

    def _has_phrase(self, phrase: str) -> bool:
        words = " ".join(plain_words(phrase))
        return (
            f" {words} " in self._words
            or f" {words.removesuffix('s')} " in self._words
            or f" {words}s " in self._words
        )

    def _has_count(self, number: str, noun: str) -> bool:
        spellings = next((p for p in enumerate(NUMBER_WORDS, 1) if number.lower() in map(str, p)), [number])
        pattern = rf" (?:{'|'.join(map(str, spellings))}) (?:[a-z]\w* ){{0,4}}{noun.lower()}"
        return re.search(pattern, self._words) is not None

    def _is_spelled_right(self, acronym: str, words_before: str, sentence: str) -> bool:
        said, meant = find_acronyms([sentence]).get(acronym), self.acronyms.get(acronym)
        if said and meant:
            return self._passages.terms(said) == self._passages.terms(meant)
        return self._has_phrase(said or f"{words_before} {acronym}")
