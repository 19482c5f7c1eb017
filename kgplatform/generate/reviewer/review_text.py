"""Taking a review apart into sections and points."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kgplatform.text import sentences

SECTIONS = ("summary", "strengths", "weaknesses", "questions")

_HEADINGS = {
    "summary": r"(?:paper )?summary(?: of (?:the )?(?:paper|contributions?|work))?|overview",
    "strengths": r"strengths?|pros|strong points|positives?",
    "weaknesses": r"weakness(?:es)?|cons|weak points|negatives?"
    r"|(?:major|main) (?:concerns?|comments?|issues?)",
    "questions": r"questions?(?: (?:for|to) (?:the )?authors)?",
    "other": r"limitations?|references?|typos?|minor(?: (?:comments?|points?|issues?|remarks?))?",
}
_HEADING = re.compile(
    r"^[ \t#*_]*(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _HEADINGS.items())
    + r")[ \t*_]*(?::[*_]*|$)",
    re.IGNORECASE | re.MULTILINE,
)
_BULLET = re.compile(
    r"^(?:[\s>#*+•·–—-]|[(\[]?(?:[WSQwsq]-?\d+[.:)\]]*|\d{1,2}[.):\]]+(?!\d)|[a-h]\)|[ivx]+[.)]))+"
)
# "**Limited novelty:** The ..." and "(Clarity) The ...".
_LABEL = re.compile(
    r"^(?:[^*]{1,80}?\*\*?\s*[:.]|[^*]{1,80}?[:.\])]\*\*?|[\w /&-]{1,50}:"
    r"|[(\[][\w ]{1,30}[)\]]:?)\s+(?=[A-Z])"
)
# A point stands alone in a draft.
_CONNECTIVE = re.compile(
    r"^(?:also|additionally|moreover|further(?:more)?|in addition|besides|similarly|related(?:ly)?|finally"
    r"|however|(?:last|first|second|third)(?:ly)?|overall|for (?:example|instance)|specifically|thus), ",
    re.IGNORECASE,
)
# What follows such a line was written after the authors' reply.
_AFTERTHOUGHT = re.compile(
    r"^\W*(?:(?:post|after)[\W_]+(?:the )?(?:authors?\W+s?\W*)?(?:rebuttal|response|discussion)"
    r"|(?:update|edit)\b[^\n.]{0,30}(?::|$))",
    re.IGNORECASE | re.MULTILINE,
)
_PROCESS = re.compile(
    r"rebutt|\b(?:my|the (?:initial|original|current) (?:review )?)\s*(?:\w+ )?(?:rating|recommendation)"
    r"|\bmy (?:\w+ )?(?:scores?|rate|review|vote|assessment|evaluation|confidence)"
    r"|\b(?:rais|increas|lower|chang|updat|adjust|reconsider|keep|maintain)\w* (?:the|this"
    r"|our) (?:\w+ )?(?:score|rating)"
    r"|\bauthors?\W*s?\W* (?:response|reply|feedback)|\b(?:discussion|response) (?:period|phase)"
    r"|\bother reviewers?"
    r"|\bborderline|\b(?:recommend|vote|lean|inclin)\w* .{0,30}\b(?:accept|reject)"
    r"|\b(?:weak|strong) (?:accept|reject)"
    r"|\b(?:accept|reject)\w* (?:of )?(?:the|this) (?:paper|submission|work)|\bfor acceptance|camera.ready"
    r"|\baddressed my|\bmy (?:\w+ )?(?:concerns?|questions?) (?:\w+ ){1,3}(?:addressed|resolved|answered)",
    re.IGNORECASE,
)
CRITICISM = re.compile(
    r"\b(?:not?|cannot|however|but|should|would|could|may|might|must|only|too|hard|rather|somewhat|bit)\b"
    r"|n['’]t|\b(?:lack|miss|limit|concern|weak|insuffici|inadequa|increment|margin|confus|difficult|absen"
    r"|need|restrict|un(?:clear|fair|convinc|realis)|fail|poor|doubt|question|wonder|suggest|recommend"
    r"|please|expensive|overl)",
    re.IGNORECASE,
)
_PRAISE = re.compile(
    r"\b(?:well|novel|interesting|clear(?:ly)?|strong|good|nice|impressive|convincing|thorough|important)\b",
    re.IGNORECASE,
)


def review_sections(text: str) -> dict[str, str]:
    """The text of each of `SECTIONS`. What stands before any heading is sorted by its wording."""
    headings = list(_HEADING.finditer(text))
    starts = [*(heading.start() for heading in headings), len(text)]
    parts: dict[str, list[str]] = {name: [] for name in _HEADINGS}
    for section, line in _guess_sections(text[: starts[0]]):
        parts[section].append(line)
    for heading, end in zip(headings, starts[1:], strict=True):
        parts[str(heading.lastgroup)].append(text[heading.end() : end].strip())
    return {section: "\n".join(parts[section]).strip() for section in SECTIONS}


def _guess_sections(text: str) -> Iterator[tuple[str, str]]:
    for index, line in enumerate(filter(str.strip, text.splitlines())):
        if index == 0:
            yield "summary", line
        elif "?" in line:
            yield "questions", line
        elif CRITICISM.search(line):
            yield "weaknesses", line
        elif _PRAISE.search(line):
            yield "strengths", line


def section_points(text: str) -> list[list[str]]:
    """The sentences of each bullet or paragraph, without markup and remarks on rebuttals or scores."""
    points = []
    for line in _AFTERTHOUGHT.split(text, maxsplit=1)[0].splitlines():
        bare = _LABEL.sub("", _BULLET.sub("", line)).replace("*", "").replace("`", "")
        bare = _CONNECTIVE.sub("", " ".join(bare.split()))
        point = [
            sentence for sentence in sentences(bare[:1].upper() + bare[1:]) if not _PROCESS.search(sentence)
        ]
        if point:
            points.append(point)
    return points
