"""Complaints that the paper refutes: "there is no ablation study", of a paper that has one."""

from __future__ import annotations

import re

from kgplatform.document import Document, Kind
from kgplatform.generate.findings.paper_text import texts

_ABSENCE = re.compile(
    r"\b(?:no|not|never|lack\w*|missing|without|absen\w+|omit\w*|neglect\w*|fails? to|only|neither|cannot)\b|n't"
    r"|\b(?:should|could|would|needs? to|please|suggest|recommend|encourage|have the authors|have you|can the"
    r"|can you|is it possible|is there|are there|will the|what (?:is|are)|how (?:does|do|is|are|much|sensitive))\b",
    re.IGNORECASE,
)
# "More ablations" grants that there are some.
_ASKS_FOR_MORE = re.compile(
    r"\b(?:more|additional|further|other|deeper|larger|broader|stronger|enough|sufficient\w*)\b(?! (?:convincing|helpful"
    r"|interesting|beneficial|informative|clear))",
    re.IGNORECASE,
)
# What a complaint calls it, and how a paper that has it shows that.
_THINGS = [
    (r"ablat", r"\bablat"),
    (
        r"(?<!pseudo[- ])\bcode\b|open.sourc|implementation is not",
        r"git(?:hub|lab)\.|4open\.science|\b(?:code|implementation)\b[^.]{0,80}\b(?:available|released?|provided|supplement)"
        r"|\b(?:release|provide|open.source)\b[^.]{0,40}\bcode\b",
    ),
    (r"pseudo.?code|algorithm box", r"\balgorithm \d"),
    (
        r"limitations?\b",
        r"^\W*(?:[\w.]+ ){0,5}limitations?\b|limitations? of (?:our|this|the proposed)|\bour\b[^.]{0,30}limitations?",
    ),
    (r"related works?|literature review", r"^\W*(?:[\w.]+ ){0,3}(?:related|prior|previous) works?"),
    (r"conclusion section|a conclusion", r"^\W*(?:[\w.]+ ){0,3}conclu"),
    (r"(?:societal|broader|social) impact|ethic", r"(?:societal|broader|social) impact|\bethic"),
    (
        r"error bar|standard (?:deviation|error)|confidence interval|statistical(?:ly)? signific|random seeds|multiple runs",
        r"±|\\pm\b|error bars?|standard (?:deviation|error)|confidence interval|\bseeds\b|\bp ?[<=] ?0?\.\d",
    ),
    (r"theor(?:y|etical)|\bproofs?\b|guarantee", r"\b(?:theorem|proposition|lemma) [A-Z]?\.?\d"),
    (
        r"complexity|computation(?:al)? (?:cost|overhead|time|effic)|run(?:ning)? ?time|(?:training|inference) (?:time|cost|speed)",
        r"(?:time|computational) complexity|run(?:ning)?.?time|(?:training|inference|computation\w*) (?:time|cost|speed|overhead)"
        r"|wall.clock|latency|\bflops\b|gpu.hours|milliseconds",
    ),
    (r"sensitiv", r"sensitivity|(?:effect|impact|influence) of (?:the )?hyper"),
    (
        r"hyper-?param|implementation details|training details",
        r"implementation details|learning rate|hyper-?parameter",
    ),
    (
        r"real(?:-world)? (?:data|experiment)|synthetic|\btoy\b",
        r"real(?:.world)? (?:data|benchmark|graph|network|robot)|cifar|imagenet",
    ),
    (r"visuali[sz]|qualitative", r"visuali[sz]|qualitative"),
    (r"failure case", r"failure (?:case|mode)"),
    (
        r"\b(?:no|any|lack(?:s| of)?|without|missing) (?:\w+ )?(?:comparison|baseline)s?\b|not compared?\b",
        r"\bbaselines?\b|we (?:also )?compare",
    ),
    (
        r"\b(?:no|any|lack(?:s| of)?|without|missing|some) (?:\w+ )?(?:experiment|empirical|numerical|simulation)",
        r"^\W*(?:[\w.]+ ){0,3}(?:experiment|empirical|numerical|simulation|evaluation)",
    ),
]
_PATTERNS = [
    (re.compile(said, re.IGNORECASE), re.compile(shown, re.IGNORECASE | re.MULTILINE))
    for said, shown in _THINGS
]
_ASKS_FOR_NAMED = re.compile(
    r"compar|baseline|evaluat|experiment|result|test|perform|cite|includ", re.IGNORECASE
)
_NAME = re.compile(r"\b\w+[A-Z]\w*(?:-\w*[A-Z\d]\w*)*")
_UNDEFINED = re.compile(
    r"\b(?:not|never) (?:\w+ )?(?:defined|introduced|spelled)|stands? for|undefined", re.I
)


class Refutations:
    def __init__(self, document: Document) -> None:
        self._text = "\n".join(text for _, text in texts(document))
        self._tables = "\n".join(
            block.text for block in document.blocks if block.kind in (Kind.TABLE, Kind.CAPTION)
        )
        self._own_words = f"{document.title} {document.abstract}"

    def refutation(self, sentence: str) -> str | None:
        """The paper's words that show it to have what `sentence` misses or asks for."""
        if not _ABSENCE.search(sentence):
            return None
        if not _ASKS_FOR_MORE.search(sentence):
            for said, shown in _PATTERNS:
                if said.search(sentence) and (found := shown.search(self._text)):
                    return found[0]
        for name in map(re.escape, _NAME.findall(sentence)):
            if _UNDEFINED.search(sentence) and (found := re.search(rf"\({name}s?\)|\b{name} \(", self._text)):
                return found[0]
            is_another = not re.search(rf"\b{name}\b", self._own_words)
            if (
                is_another
                and _ASKS_FOR_NAMED.search(sentence)
                and (found := re.search(rf"\b{name}\b", self._tables))
            ):
                return found[0]
        return None
