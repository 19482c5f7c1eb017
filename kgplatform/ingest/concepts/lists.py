"""Taking lists apart. SciERC often marks "Cora, CiteSeer and PubMed datasets" as one span."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby, product

from kgplatform.ingest.concepts.annotation import Annotation, Span
from kgplatform.ingest.concepts.names import is_generic, is_proper

_SEPARATORS = frozenset([",", "and", "or"])
_DIMENSIONS = re.compile(r"\d-?D")


def split_lists(words: Sequence[str], annotation: Annotation) -> Annotation:
    """Each item of a list takes the list's type and relations, but not its coreference."""
    items = {mention.span: _items(words, mention.span) for mention in annotation.mentions}
    mentions = [
        mention._replace(span=span)
        for mention in annotation.mentions
        for span in items[mention.span]
        if span == mention.span or span not in items
    ]
    relations = [
        relation._replace(head=head, tail=tail)
        for relation in annotation.relations
        for head, tail in product(items[relation.head], items[relation.tail])
    ]
    return Annotation(mentions, relations, annotation.clusters)


def _items(words: Sequence[str], span: Span) -> list[Span]:
    """The span itself unless each item stands alone, which in "vision and language models" one does not."""
    places = range(span[0], span[1] + 1)
    runs = [list(run) for between, run in groupby(places, lambda at: words[at] in _SEPARATORS) if not between]
    parts = [[words[at] for at in run] for run in runs]
    if len(parts) < 2 or {"(", "of", "for", "with"}.intersection(words[span[0] : span[1] + 1]):
        return [span]
    # A capital may only be a title's, so it counts beside a word that is surely a name.
    has_name = any(is_proper(word) for part in parts for word in part)

    def stands_alone(part: list[str]) -> bool:
        is_named = has_name and not part[0].islower() and not _DIMENSIONS.fullmatch(part[0])
        return (is_named or len(part) > 1) and not is_generic(" ".join(part))

    return [(run[0], run[-1]) for run in runs] if all(map(stands_alone, parts)) else [span]
