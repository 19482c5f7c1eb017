"""The short names by which papers speak of a work, such as "LoRA" or "CIFAR-10"."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from kgplatform.cypher.related import CitedWork
from kgplatform.document import Document
from kgplatform.ingest.concepts.names import is_proper
from kgplatform.text import squash

_CONTEXT = 40
_SEARCHED_NAMES = 40
_NAME_AT_END = re.compile(r"(?<=[\s(])([^\W_][\w.+-]*[\w+])[)*\s]*[(\[]?\s*\Z")
_TOKEN = re.compile(r"[^\W_][\w.+-]*[\w+]")
_OPENS_SENTENCE = re.compile(r"(?:\A|[.:!?]\s+)\Z")


def name_before(context: str) -> str | None:
    """The name that ends `context`, the words in front of a citation marker."""
    found = _NAME_AT_END.search(context)
    if not found:
        return None
    name = found[1]
    is_capitalised = name[0].isupper() and not _OPENS_SENTENCE.search(context, 0, found.start())
    return name if len(name) > 2 and (is_proper(name) or is_capitalised) else None


def names_of(work: CitedWork) -> dict[str, float]:
    """Each name with how sure it is: from the title's "Name:", or from what citing papers write."""
    surnames = work.listing.work().surnames
    counts = Counter(filter(None, map(name_before, work.contexts)))
    names = {name: n / (len(work.contexts) + 1) for name, n in counts.items() if squash(name) not in surnames}
    name, colon, _ = (work.listing.title or "").partition(":")
    if colon and len(name) > 2 and name.count(" ") < 2:
        names[name] = 1.0
    return names


class NamesInPaper:
    """The names of one or two words that a paper uses without citing anything for them."""

    def __init__(self, document: Document, text: str) -> None:
        self._counts = tokens = Counter(words := _TOKEN.findall(text))
        cited = {(reference.title or "").partition(":")[0].lower() for reference in document.references}
        for block in document.blocks:
            contexts = {block.text[max(0, c.start - _CONTEXT) : c.start] for c in block.citations}
            cited.update(name.lower() for name in map(name_before, contexts) if name)
        pairs = (f"{a} {b}" for a, b in pairwise(words) if a[0].isupper() and not b.islower())
        # Titles in bibliographies lose their capitals, so names are compared without them.
        self.printed = {
            key: name for name in (*tokens, *pairs) if (key := name.lower()) != name and key not in tokens
        }
        self._uncited = {key: name for key, name in self.printed.items() if key not in cited}

    def uncited(self, names: dict[str, float]) -> tuple[float, str | None]:
        """The surest of these names that is uncited here, as it is printed."""
        used = [
            (sure, self._uncited[key])
            for name, sure in names.items()
            if (key := name.lower()) in self._uncited
        ]
        return max(used, default=(0.0, None))

    def search_words(self) -> dict[str, float]:
        names = [name for name in self._uncited.values() if name.isalnum() and is_proper(name)]
        commonest = sorted(names, key=lambda name: -self._counts[name])[:_SEARCHED_NAMES]
        return {word: 1.0 for word in map(squash, commonest) if len(word) > 2}
