"""Which traits of a paper give its decision away, and what the shipped recommendation says far from home.

    python -m benchmarks.recommendation DATA_FOLDER

Ratings are given before the camera-ready copy exists. So a trait that still follows the decision among
papers of equal rating (t beyond about 2) was probably added afterwards.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.stats import linregress
from sklearn.metrics import roc_auc_score

from kgplatform import paths
from kgplatform.blinding import blind
from kgplatform.cli.output import print_rows
from kgplatform.document import Document
from kgplatform.generate.recommendation.model import NAME, Model
from kgplatform.ingest.reading import ReadReport, read_papers


def text(document: Document) -> str:
    return " ".join(block.text for block in document.blocks).lower()


def says(pattern: str) -> Callable[[Document], float]:
    return lambda document: re.search(pattern, text(document)) is not None


TRAITS: dict[str, Callable[[Document], float]] = {
    "thanks or acknowledges": says(r"\bthank |acknowledge?ments"),
    "links to code": says("github"),
    "mentions an appendix": says("appendix"),
    "cites a work of 2017 or later": lambda d: any((entry.year or 0) >= 2017 for entry in d.references),
    "words": lambda document: len(text(document).split()),
    "references": lambda document: len(document.references),
}


def rating(document: Document) -> float:
    return fmean(r.rating for r in document.reviews if r.rating is not None and not r.is_meta)


def leaks(papers: Sequence[Document]) -> list[dict[str, object]]:
    accepted = np.array([paper.decision == "accept" for paper in papers])
    ratings = np.array(list(map(rating, papers)))
    blinded = list(map(blind, papers))

    def beyond_rating(values: np.ndarray) -> np.ndarray:
        return values - np.polyval(np.polyfit(ratings, values, 1), ratings)

    rows: list[dict[str, object]] = []
    for name, trait in TRAITS.items():
        before, after = (np.array(list(map(trait, group)), dtype=float) for group in (papers, blinded))
        fit = linregress(beyond_rating(accepted.astype(float)), beyond_rating(after))
        rows.append(
            {
                "trait": name,
                "AUC as printed": float(roc_auc_score(accepted, before)),
                "AUC blinded": float(roc_auc_score(accepted, after)),
                "t at equal rating": float(fit.slope / fit.stderr) if after.any() else None,
            }
        )
    return rows


def spread(name: str, papers: Sequence[Document], model: Model) -> dict[str, object]:
    found = list(map(model.recommend, papers))
    probabilities = [each.probability for each in found]
    row: dict[str, object] = {"papers": f"{len(papers)} {name}"}
    row |= zip(
        ("lowest", "median", "highest"), np.percentile(probabilities, [0, 50, 100]).tolist(), strict=True
    )
    row["with a caveat"] = sum(bool(each.caveats) for each in found)
    if all(paper.reviews for paper in papers):
        row["correlation with rating"] = float(np.corrcoef(probabilities, list(map(rating, papers)))[0, 1])
    return row


def main(data: Path) -> None:
    def read(*sources: Path) -> list[Document]:
        return list(read_papers(sources, ReadReport()))

    iclr = [paper for paper in read(data / "asap-iclr2017") if paper.decision in ("accept", "reject")]
    print_rows(leaks(iclr), as_json=False)
    model = Model.load(paths.SHIPPED_WEIGHTS / NAME)
    sets = {"neurips/test": read(data / "neurips/test"), "PDFs": read(*sorted(data.glob("pdfs/*.pdf")))}
    print_rows([spread(name, papers, model) for name, papers in sets.items()], as_json=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
