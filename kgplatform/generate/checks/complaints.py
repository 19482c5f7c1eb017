"""Complaints that the paper refutes: "there is no ablation study", of a paper that has one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from kgplatform.document import Document, Kind
from kgplatform.generate.checks.names import NAME, NUMBER_WORDS, find_name
from kgplatform.generate.checks.passages import Passages
from kgplatform.generate.checks.subjects import own_terms
from kgplatform.generate.findings.paper_text import texts


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.MULTILINE)


_MISSES = _pattern(
    r"\b(?:no|not|never|lack\w*|missing|without|absen\w+|omit\w*|neglect\w*|fails? to|only|neither)\b|n['’]t"
    r"|\b(?:should|could|would|needs? to|please|suggest|recommend|encourage|wonder|better to|necessary to)\b"
    r"|^(?:what|how|is|are|can|could|did|do|does|have|has|will|why)\b"
)
_IS_MISSING = _pattern(r"\b(?:is|are) (?:\w+ )?(?:not|missing|absent|lacking|unclear|unavailable|needed)\b")
_IS_ABSENT = _pattern(
    r"\b(?:is|are) (?:missing|absent|lacking|needed|not (?:provided|available|included|released))"
)
# "More ablations" grants that there are some.
_ASKS_FOR_MORE = _pattern(
    r"\b(?:more|additional|further|deeper|broader|stronger|enough|sufficient\w*)\b"
    r"(?! (?:convincing|helpful|interesting|beneficial|informative|clear))"
)
_NONE_OF = r"\b(?:no|any|lack(?:s| of)?|without|missing|some) (?:\w+ ){0,2}"
_HEADING = r"^\W*(?:[\w.,]+ ){0,4}"
_THEOREM = r"\b(?:theorem|proposition|lemma) [A-Z]?\.?\d"
_EXPERIMENTS = rf"{_HEADING}(?:experiment|empirical|numerical|simulation|evaluation)"
# What a complaint calls it, and how a paper that has it shows that.
_THINGS = [
    (r"ablat|each (?:component|module)", r"\bablat"),
    (
        r"(?<!pseudo[- ])\bcodes?\b(?! generation)|open.sourc|implementation is not",
        r"git(?:hub|lab)\.|4open\.science|\b(?:release|provide|open.source)\b[^.]{0,40}\bcodes?\b"
        r"|\b(?:codes?|implementation)\b[^.]{0,80}\b(?:available|released?|provided|supplement)",
    ),
    (r"pseudo.?code|algorithm box", r"\balgorithm \d"),
    (
        r"\blimitations\b|limitation section",
        rf"{_HEADING}limitations?\b|limitations? of (?:our|this|the proposed)"
        rf"|\bour\b[^.]{{0,40}}limitations?",
    ),
    (
        r"(?<!\bthe )related works?|literature review",
        rf"{_HEADING}(?:related|prior|previous) (?:work|literature)",
    ),
    (r"conclusion section|a conclusion", rf"{_HEADING}conclu"),
    (r"future (?:work|direction|research)", r"future (?:work|direction|research)"),
    (r"(?:societal|broader|social) impact|ethic", r"(?:societal|broader|social) impact|\bethic"),
    (
        r"error bar|standard (?:deviation|error)|confidence interval|statistical(?:ly)? signific"
        r"|random seeds|multiple runs",
        r"±|\\pm\b|error bars?|standard (?:deviation|error)|confidence interval|\bseeds\b|\bp ?[<=] ?0?\.\d",
    ),
    (r"(?<!\bthe )(?:theor(?:y|etical)|\bproofs?\b|guarantee)", _THEOREM),
    (
        r"(?:time|computational|memory|space) complexity|complexity analysis|run(?:ning)? ?time"
        r"|(?:computation\w*|training|inference) (?:cost|overhead|time|effic|speed)",
        r"(?:time|computational) complexity|run(?:ning)?.?time|wall.clock|latency|\bflops\b|gpu.hours"
        r"|(?:training|inference|computation\w*) (?:time|cost|speed|overhead)|milliseconds",
    ),
    (r"sensitiv", r"sensitivity|(?:effect|impact|influence) of (?:the )?hyper"),
    (
        r"hyper-?param|(?:implementation|training|experimental) (?:details|set-?up)",
        r"implementation details|learning rate|hyper-?parameter|experimental set",
    ),
    (
        r"real(?:-world)? (?:data|experiment)|only [^.]*\b(?:synthetic|toy|simulated)\b",
        r"real(?:.world)? (?:data|benchmark|graph|network|robot)|cifar|imagenet",
    ),
    (r"visuali[sz]|qualitative", r"visuali[sz]|qualitative"),
    (r"failure case", r"failure (?:case|mode)"),
    (
        rf"{_NONE_OF}(?:comparison|baseline)s?\b|(?:not|n['’]t) (?:\w+ )?compared?\b"
        r"|\bcompar\w+ [^.]{0,60}\b(?:other|existing|previous|prior|state-of-the-art) (?:\w+ )?"
        r"(?:method|approach|work|algorithm|model|baseline)",
        r"\bbaselines?\b|we (?:also )?compare",
    ),
    (
        rf"{_NONE_OF}(?:experiment|empirical|numerical|simulation)|purely theoretical",
        _EXPERIMENTS,
    ),
]
_PATTERNS = [(_pattern(said), _pattern(shown)) for said, shown in _THINGS]
# Parts that a remark may take for granted, and the least sign of each.
_PARTS = [
    (_pattern(said), _pattern(shown))
    for said, shown in [
        (r"ablation", r"\bablat"),
        (r"theoretical (?:analys|result|contribution|guarantee|found)|proofs?\b", rf"{_THEOREM}|theoretical"),
        (
            r"experiment|empirical|evaluation",
            rf"{_EXPERIMENTS}|(?:our|extensive) experiments|we (?:\w+ )?evaluate",
        ),
        (r"(?:source )?code\b", r"\bcodes?\b|github"),
        (r"(?:user|human) (?:study|evaluation)", r"(?:user|human) (?:stud|evaluat)"),
    ]
]
# What is said not to be discussed, and what is asked for as if the paper did not do it.
_UNDISCUSSED = _pattern(
    r"\b(?:no (?:discussion|explanation|mention) (?:of|on|about)|not discuss|not explain) (.+)"
)
_UNTRIED = _pattern(
    r"\b(?:possible to|able to|can handle|can be used to|(?:applicable|applied|extended) to) "
    r"(?!.*\b(?:other|different)\b)(.+)"
)
_EXAMPLES = _pattern(r"(?:whether|could|should|would|^(?:have|can|did|is))\b.* such as (.+)")

_ASKS_TO_TRY = _pattern(
    r"compar|baseline|evaluat|experiment|result|test|perform|includ|consider|appl[yi]|such as"
)
_ASKS_MEANING = _pattern(
    r"\b(?:not|never) (?:\w+ )?(?:defined|introduced|spelled)|stands? for|undefined|\bmean(?:ing of\b|\?)"
    r"|definition of|^what (?:is|are) (?:the |an? )?\S+\?"
)
_ONLY = _pattern(r"\b(?:only|solely|limited to|restricted to|a single)\b")
_TRIED = _pattern(
    r"experiment|evaluat|test|conduct|result|validat|compar|dataset|benchmark|baseline|consider|\buse"
)
_SAME_KINDS = ("dataset|benchmark|task|environment|domain", "model|architecture|backbone", "baseline")
_SO_FEW = _pattern(rf"\b(?:one|single|two|three) (?:[\w-]+ ){{0,3}}?({'|'.join(_SAME_KINDS)})")
_SEVERAL = "|".join([*NUMBER_WORDS[1:], "several|multiple|various|different|diverse|both|many|range of"])
_LISTED_NEXT = re.compile(rf"\W?(?: ?[(\[][^)\]]*[)\]])?(?:,| and|, and) (?:the )?({NAME.pattern})")


class Refutations:
    def __init__(self, document: Document, passages: Passages, acronyms: Mapping[str, str]) -> None:
        self._document = document
        self._passages = passages
        self._acronyms = acronyms
        self._text = "\n".join(text for _, text in texts(document))
        self._shown: dict[re.Pattern[str], re.Match[str] | None] = {}

    def refutation(self, sentence: str) -> str | None:
        """The paper's words that show it to have what `sentence` misses or asks for."""
        return next(self._refutations(sentence), None)

    def presumed(self, sentence: str, is_praise: bool) -> str | None:
        """A part that the paper lacks and `sentence` speaks of as there: "The ablation is thorough"."""
        for said, shown in () if _IS_ABSENT.search(sentence) else _PARTS:
            found = said.search(sentence)
            is_there = found and (is_praise or sentence[: found.start()].lower().endswith("the "))
            if found and is_there and not self._show(shown):
                return found[0]
        return None

    def _refutations(self, sentence: str) -> Iterator[str]:
        names = NAME.findall(sentence)
        if _ASKS_MEANING.search(sentence):
            yield from filter(None, (self._acronyms.get(name.removesuffix("s")) for name in names))
        if only := _TRIED.search(sentence) and _ONLY.search(sentence):
            yield from self._more_than(sentence[only.start() :], names)
        if wanted := _UNDISCUSSED.search(sentence) or _UNTRIED.search(sentence) or _EXAMPLES.search(sentence):
            yield from self._said(wanted[1], anywhere=wanted.re is _UNDISCUSSED)
        if not (miss := _MISSES.search(sentence) or _IS_MISSING.search(sentence)):
            return
        # In "Although the theory is clear, it lacks ...", the theory is not what is missed.
        missed = sentence if _IS_MISSING.search(sentence) else sentence[miss.start() :]
        if not _ASKS_FOR_MORE.search(missed):
            yield from filter(None, (self._show(shown) for said, shown in _PATTERNS if said.search(missed)))
        if _ASKS_TO_TRY.search(sentence) and not only:
            yield from (name for name in names if self._was_tried(name))

    def _show(self, pattern: re.Pattern[str]) -> str | None:
        if pattern not in self._shown:
            self._shown[pattern] = pattern.search(self._text)
        return found[0] if (found := self._shown[pattern]) else None

    def _said(self, words: str, anywhere: bool) -> Iterator[str]:
        """A sentence that has all of `words`: of the abstract, unless it may be `anywhere`."""
        terms = self._passages.terms(words) if anywhere else own_terms(words, self._passages)
        yield from (p.text for p in self._passages.with_all(terms) if anywhere or p.element is None)

    def _more_than(self, claim: str, names: list[str]) -> Iterator[str]:
        """What the paper tried beyond the "only one dataset" or "only on A and B" of `claim`."""
        if few := _SO_FEW.search(claim):
            counts = _SEVERAL.partition(few[0].split()[0].lower() + "|")[2] or _SEVERAL
            kind = next(kinds for kinds in _SAME_KINDS if few[1].lower() in kinds)
            if more := self._show(_pattern(rf"\b(?:{counts}) (?:[\w-]+ ){{0,3}}(?:{kind})s\b")):
                yield more
        for name in NAME.findall(claim):
            for line in self._text.splitlines():
                found = find_name(name, line)
                other = found and _LISTED_NEXT.match(line, found.end())
                if other and not find_name(other[1], " ".join(names)):
                    yield other[1]

    def _was_tried(self, name: str) -> bool:
        """A method or dataset of others that stands in the paper's results."""
        own = f"{self._document.title} {self._document.abstract}"
        return not find_name(name, own) and find_name(name, self._results) is not None

    @cached_property
    def _results(self) -> str:
        return "\n".join(b.text for b in self._document.blocks if b.kind in (Kind.TABLE, Kind.CAPTION))
