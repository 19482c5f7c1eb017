"""The space of `Paper.text_vector` and `Element.vector`, for a query or a file. Needs no PyTorch."""

from __future__ import annotations

from msgspec import Struct

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.relations import RUN_KIND
from kgplatform.cypher.runs import read_model, read_run
from kgplatform.document import Document
from kgplatform.embed.packing import unpack
from kgplatform.embed.relations.elements import encode_paper
from kgplatform.embed.text_vectors import SavedEncoder, TextEncoder, Vectors, load_encoder

REMEDY = "run `kgp embed relations` again"


class SavedSpace(Struct, frozen=True):
    """What every run stores. One that had full texts to learn from stores more."""

    encoder: SavedEncoder


# The last one loaded, by the id of its run.
_loaded: dict[str, TextEncoder] = {}


def load_text_encoder(graph: Graph) -> TextEncoder | None:
    """The encoder behind the vectors that are in the graph, or None before the first run."""
    if (run := read_run(graph, RUN_KIND)) is None:
        return None
    if (encoder := _loaded.get(run.id)) is None:
        encoder = load_encoder(unpack(read_model(graph, RUN_KIND), SavedSpace, REMEDY).encoder)
        _loaded.clear()
        _loaded[run.id] = encoder
    return encoder


def paper_vector(document: Document, encoder: TextEncoder) -> Vectors:
    """The `text_vector` that the paper would have in the graph. All zeros if it has no words."""
    return encode_paper(document, encoder).text_vector
