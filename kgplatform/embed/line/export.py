"""`kgp export vectors`: the citation vectors as word2vec text."""

from __future__ import annotations

import logging
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote

from kgplatform.cypher.citation_vectors import one_run, read_all_vectors
from kgplatform.cypher.graph import Graph
from kgplatform.errors import KgpError
from kgplatform.whole_file import whole_file

log = logging.getLogger(__name__)


def export_vectors(graph: Graph, file: Path) -> int:
    """Write what gensim's `KeyedVectors.load_word2vec_format` reads; returns the number of papers.

    The file appears only once it is whole.
    """
    with one_run(graph):
        vectors = read_all_vectors(graph)
    if not vectors:
        raise KgpError("the graph has no citation vectors; run `kgp embed citations` first")
    keys = word2vec_keys(vectors)
    if changed := sum(key not in vectors for key in keys):
        log.warning("Keys cannot hold white space, so it is written as %%20 and the like in %d ids", changed)

    from gensim.models import KeyedVectors

    rows = list(vectors.values())
    keyed = KeyedVectors(len(rows[0]))
    keyed.add_vectors(keys, rows)
    # gensim tells from the file's ending whether to compress.
    with whole_file(file) as draft:
        keyed.save_word2vec_format(str(draft))
    return len(keys)


def word2vec_keys(ids: Collection[str]) -> list[str]:
    """The ids with their white space percent-encoded, since it separates the format's fields."""
    taken = set(ids)
    keys = []
    for paper_id in ids:
        key = re.sub(r"\s", lambda space: quote(space[0]), paper_id)
        while key != paper_id and key in taken:
            key = key.replace("%", "%25")
        taken.add(key)
        keys.append(key)
    return keys
