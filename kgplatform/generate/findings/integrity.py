"""Hidden text, which authors use to steer automatic reviewers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from kgplatform.document import Document
from kgplatform.generate.draft import Evidence, Finding
from kgplatform.generate.evidence import shortened

# Typesetting leaves hidden scraps too: a white word as a spacer, the labels of a cropped plot.
_LEAST_WORDS = 3
_LONGEST_QUOTE = 1000


def hidden_text(document: Document) -> Iterator[Finding]:
    for (page, reason), run in groupby(document.hidden_text, key=lambda hidden: (hidden.page, hidden.reason)):
        pieces = list(run)
        text = " ".join(piece.text for piece in pieces)
        if len(set(re.findall(r"\b[^\W\d_]{3,}\b", text))) < _LEAST_WORDS:
            continue
        yield Finding(
            "hidden_text",
            f"Page {page} holds text that a reader cannot see ({reason}). It was kept out of this draft.",
            (Evidence(shortened(text, _LONGEST_QUOTE), page=page, bbox=pieces[0].bbox),),
        )
