"""The figures of `kgp evaluate relations`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve, roc_curve

from kgplatform.embed.relations.evaluation import Contrast
from kgplatform.embed.relations.sampling import Corruption

_PANELS = {
    Corruption.RANDOM: "Random false triples",
    Corruption.SAME_PAPER_AND_KIND: "False triples of the same paper and kinds",
}


def draw_curves(contrasts: Mapping[str, Mapping[Corruption, Contrast]], folder: Path) -> None:
    """roc.png and precision-recall.png, with a line for each name in `contrasts`."""
    roc, precision_recall = (Figure(figsize=(11, 5), layout="constrained") for _ in range(2))
    panels = zip(_PANELS.items(), roc.subplots(1, 2), precision_recall.subplots(1, 2), strict=True)
    for (how, title), roc_axes, precision_axes in panels:
        for name, by_corruption in contrasts.items():
            labels, scores = by_corruption[how].labelled()
            if len(labels):
                roc_axes.plot(*roc_curve(labels, scores)[:2], label=name)
                precision, recall, _ = precision_recall_curve(labels, scores, drop_intermediate=True)
                precision_axes.plot(recall, precision, label=name)
        roc_axes.set(title=title, xlabel="False positive rate", ylabel="True positive rate")
        precision_axes.set(title=title, xlabel="Recall", ylabel="Precision")
    for figure, name in ((roc, "roc.png"), (precision_recall, "precision-recall.png")):
        figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right upper")
        figure.savefig(folder / name)


def draw_counts(counts: Mapping[str, Mapping[str, list[int]]], folder: Path) -> None:
    """sub-relations.png: for each model, how the edges of each relation divide."""
    figure = Figure(figsize=(14, 7), layout="constrained")
    for axes, (name, by_relation) in zip(figure.subplots(2, 3).flat, counts.items(), strict=True):
        table = np.array(list(by_relation.values()))
        width = 0.8 / table.shape[1]
        for sub_relation, column in enumerate(table.T):
            places = np.arange(len(table)) - 0.4 + width * (sub_relation + 0.5)
            axes.bar(places, column, width, label=str(sub_relation))
        axes.set_xticks(range(len(table)), list(by_relation))
        axes.set(title=name, ylabel="Edges")
    figure.legend(
        *figure.axes[0].get_legend_handles_labels(), title="Sub-relation", loc="outside right upper"
    )
    figure.savefig(folder / "sub-relations.png")
