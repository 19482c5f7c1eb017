"""A draft as Markdown that pastes into a review form."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kgplatform.generate.draft import SECTIONS, Comment, Draft, Evidence, Finding
from kgplatform.generate.evidence import shortened

_QUOTED_CHARACTERS = 160
# What Markdown, HTML or a form's LaTeX would act on: a paper's text must stay text.
_MARKUP = re.compile(r"[\\`*<\[\]$&~]|(?<![^\W_])_|_(?![^\W_])|^[#>+-]|(?<=^\d)[.)]")


def to_markdown(draft: Draft) -> str:
    return "\n".join(_lines(draft)) + "\n"


def _lines(draft: Draft) -> Iterator[str]:
    yield f"# Review of {_escaped(draft.title or draft.source)}"
    yield f"\n*{draft.notice}*"
    for section in (*SECTIONS, "findings"):
        yield f"\n## {section.title()}\n"
        remarks = getattr(draft, section)
        for remark in remarks:
            yield from _remark(remark)
        if not remarks:
            yield "None."
    recommendation = draft.recommendation
    yield "\n## Recommendation\n"
    odds = f"{recommendation.verdict.title()} (estimated probability of acceptance: {recommendation.probability:.0%})."
    yield " ".join([odds, *recommendation.caveats])
    if draft.not_checked:
        yield "\n## Not checked\n"
        yield from (f"- {_escaped(gap)}" for gap in draft.not_checked)


def _remark(remark: Comment | Finding) -> Iterator[str]:
    is_opinion = isinstance(remark, Comment) and remark.kind == "opinion"
    yield f"- {'*Opinion:* ' if is_opinion else ''}{_escaped(remark.text)}"
    # A finding's quotation is its substance; a comment's only has to be enough to find the place.
    length = _QUOTED_CHARACTERS if isinstance(remark, Comment) else 10**6
    yield from (f"  - {_evidence(evidence, length)}" for evidence in remark.evidence)


def _evidence(evidence: Evidence, length: int) -> str:
    quote = shortened(evidence.quote, length)
    quoted = f"“{_escaped(quote)}{'' if quote == evidence.quote else ' …'}”"
    if evidence.paper_id:
        return f"In the library: {quoted} ({_escaped(evidence.paper_id)})"
    where = [
        evidence.page and f"p. {evidence.page}",
        evidence.place and _escaped(shortened(evidence.place, 60)),
    ]
    return ": ".join(filter(None, (", ".join(filter(None, where)), quoted)))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
