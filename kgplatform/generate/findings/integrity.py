"""Hidden text, which authors use to steer automatic reviewers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from kgplatform.document import Document, HiddenText
from kgplatform.generate.draft import Evidence, Finding
from kgplatform.generate.evidence import shortened
from kgplatform.generate.findings.paper_text import listed

# Typesetting leaves hidden scraps too: a white word as a spacer, the labels of a cropped plot.
_LEAST_WORDS = 3
_WORD = re.compile(r"[\u3040-\u9fff]{2}|\b[^\W\d_]{3,}\b")
_TO_A_REVIEWER = re.compile(r"(?i)\b(?:accept|reject|review|reviewer|recommend|ignore)\b")
_CODE = re.compile(r"://|[A-Za-z]\d{4}|\d{4}[A-Za-z]")
_DOI_PREFIX = re.compile(r"10\.\d{4,5}/")
_LONGEST_QUOTE = 1000
_MOST_QUOTED = 10


def hidden_text(document: Document) -> Iterator[Finding]:
    """One finding for each way of hiding, which quotes each passage once."""
    by_reason: dict[str, dict[str, HiddenText]] = {}
    for (_, reason), run in groupby(document.hidden_text, key=lambda hidden: (hidden.page, hidden.reason)):
        pieces = list(run)
        text = " ".join(piece.text for piece in pieces)
        if _says_something(text):
            by_reason.setdefault(reason, {}).setdefault(text, pieces[0])
    for reason, passages in by_reason.items():
        # Filler must not crowd out the one passage that matters.
        quoted = sorted(passages, key=lambda text: not _TO_A_REVIEWER.search(text))[:_MOST_QUOTED]
        evidence = tuple(
            Evidence(shortened(text, _LONGEST_QUOTE), page=passages[text].page, bbox=passages[text].bbox)
            for text in quoted
        )
        pages = [str(page) for page in sorted({passages[text].page for text in quoted})]
        if len(passages) > len(quoted):
            pages.append("others")
        subject = f"Pages {listed(pages)} hold" if pages[1:] else f"Page {pages[0]} holds"
        text = f"{subject} text that a reader cannot see ({reason}). It was kept out of this draft."
        yield Finding("hidden_text", text, evidence)


def _says_something(text: str) -> bool:
    prose = " ".join(token for token in text.split() if not _CODE.search(token))
    words = set(_WORD.findall(prose))
    # Publishers hide a DOI with the names of the journal and the author.
    if _DOI_PREFIX.search(text):
        words = {word for word in words if word.isupper() or not word[0].isupper()}
    return len(words) >= _LEAST_WORDS or _TO_A_REVIEWER.search(prose) is not None
