"""Small citation graphs whose papers fall into fields."""

import numpy as np

from kgplatform.cypher.store import store_documents
from kgplatform.document import Document, Reference

FIELD_WORDS = [
    ["protein", "folding", "enzyme", "binding", "residue", "ligand"],
    ["galaxy", "redshift", "stellar", "halo", "quasar", "lensing"],
    ["parser", "grammar", "syntax", "corpus", "lexicon", "treebank"],
    ["auction", "bidder", "revenue", "market", "pricing", "welfare"],
]


def fields_graph(papers=200, references=4, seed=0):
    """Edges, each paper's field, and titles. Nine citations in ten stay within a field."""
    random = np.random.default_rng(seed)
    count = len(FIELD_WORDS)
    fields = np.arange(papers) % count
    citing = np.repeat(np.arange(papers), references)
    field = np.where(random.random(len(citing)) < 0.9, fields[citing], random.permutation(fields[citing]))
    cited = random.integers(papers // count, size=len(citing)) * count + field
    edges = np.unique(np.column_stack([citing, cited])[citing != cited], axis=0)
    titles = [" ".join(random.choice(FIELD_WORDS[field], 3, replace=False)) for field in fields]
    return edges, fields, [f"{title} {row}" for row, title in enumerate(titles)]


def store_citations(graph, references, titles=None):
    """Store papers given as a dict from id to the ids that it cites."""
    documents = [
        Document(
            source="list.csv",
            id=paper,
            title=(titles or {}).get(paper),
            references=tuple(Reference(id=other) for other in cited),
        )
        for paper, cited in references.items()
    ]
    store_documents(graph, documents)


def store_fields(graph, papers=80, titled=True):
    """Store `fields_graph` as papers p0, p1 and so on."""
    edges, _, titles = fields_graph(papers)
    references = {f"p{row}": [f"p{cited}" for cited in edges[edges[:, 0] == row, 1]] for row in range(papers)}
    store_citations(graph, references, dict(zip(references, titles, strict=True)) if titled else None)


def neighbour_agreement(vectors, fields):
    """The share of papers whose nearest other paper is of their field."""
    similarity = vectors @ vectors.T
    np.fill_diagonal(similarity, -np.inf)
    return (fields[similarity.argmax(axis=1)] == fields).mean()
