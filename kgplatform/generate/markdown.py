"""A draft as Markdown that pastes into a review form."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from kgplatform.generate.draft import SECTIONS, Comment, Draft, Evidence, Finding
from kgplatform.generate.evidence import shortened
from kgplatform.generate.recommendation import Recommendation

# A comment's quotation only has to be enough to find the place. A finding's is its substance, and is whole.
_QUOTED_CHARACTERS = 200
_PLACE_CHARACTERS = 60
_NOTHING_PASSED = "The model wrote nothing here that passed the checks."
# What Markdown, HTML or a form's LaTeX would act on, and no more, since many forms show the backslashes.
_MARKUP = re.compile(r"[\\`*$~]|<(?! )|&(?=#?\w+;)|(?<=\])\(|(?<![^\W_])_|_(?![^\W_])|^[#>+\[-]|#$")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")


def to_markdown(draft: Draft) -> str:
    return "\n".join(_lines(draft)) + "\n"


def verdict_in_words(recommendation: Recommendation) -> str:
    odds = f"(estimated probability of acceptance: {recommendation.probability:.0%})."
    return " ".join([recommendation.verdict.title(), odds, *recommendation.caveats])


def _lines(draft: Draft) -> Iterator[str]:
    yield f"# Review of {_escaped(draft.title or draft.source)}"
    yield f"\n*{draft.notice}*"
    for section in SECTIONS:
        yield f"\n## {section.title()}\n"
        if comments := getattr(draft, section):
            yield from _summary(comments) if section == "summary" else _list(comments, _QUOTED_CHARACTERS)
        else:
            yield _NOTHING_PASSED
    yield "\n## Findings\n"
    yield from _list(draft.findings, None) if draft.findings else ["None."]
    yield f"\n## Recommendation\n\n{verdict_in_words(draft.recommendation)}"
    if draft.not_checked:
        yield "\n## Not checked\n"
        yield from (f"- {_escaped(gap)}" for gap in draft.not_checked)


def _summary(comments: Sequence[Comment]) -> Iterator[str]:
    yield _escaped(" ".join(comment.text for comment in comments)) + "\n"
    for number, comment in enumerate(comments, 1):
        for evidence in comment.evidence:
            yield "- " + _escaped(f"Sentence {number}: {_evidence(evidence, _QUOTED_CHARACTERS)}")


def _list(remarks: Sequence[Comment | Finding], longest_quote: int | None) -> Iterator[str]:
    for remark in remarks:
        is_opinion = isinstance(remark, Comment) and remark.kind == "opinion"
        yield f"- {'*Opinion:* ' if is_opinion else ''}{_escaped(remark.text)}"
        yield from (f"  - {_escaped(_evidence(evidence, longest_quote))}" for evidence in remark.evidence)


def _evidence(evidence: Evidence, longest_quote: int | None) -> str:
    quote = shortened(evidence.quote, longest_quote) if longest_quote else evidence.quote
    quoted = f"“{quote}{'' if quote == evidence.quote else ' …'}”"
    if evidence.paper_id:
        return f"In the library: {quoted} ({evidence.paper_id})"
    page = f"p. {evidence.page}" if evidence.page else ""
    where = ", ".join(filter(None, (shortened(evidence.place or "", _PLACE_CHARACTERS), page)))
    return f"{where}: {quoted}" if where else quoted


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
