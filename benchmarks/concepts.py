"""The concept extractor beside the same model run plainly: in float32, one abstract at a time.

python -m benchmarks.concepts DATA_FOLDER
"""

from __future__ import annotations

import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from kgplatform import paths
from kgplatform.cli.output import print_rows
from kgplatform.ingest.concepts.checkpoint import MODEL_NAME, load_model, read_checkpoint
from kgplatform.ingest.concepts.dygie import read_examples
from kgplatform.ingest.concepts.extractor import Extractor, annotate_one
from kgplatform.ingest.concepts.paper import sources
from kgplatform.ingest.concepts.scoring import score
from kgplatform.ingest.reading import parse

ROUNDS = 3


def main(data: Path) -> None:
    folder = paths.active_model(MODEL_NAME)
    plain = partial(annotate_one, load_model(read_checkpoint(folder)))
    systems = {"kgplatform": Extractor(folder).annotate, "plain": partial(map, plain)}
    labelled, gold = zip(*read_examples(data / "scierc" / "dev.jsonl"), strict=True)
    papers = map(parse, sorted(data.glob("neurips/test/*.md"))[:30])
    sets = {"SciERC": labelled, "NeurIPS": [sources(paper, False)[0].split.passage for paper in papers]}

    rows = []
    for name, annotate in systems.items():
        scores = score(list(annotate(labelled)), gold)
        rows.append({"system": name, **{f"{kind} F1": scores[kind].f1 for kind in ("entities", "relations")}})
    for kind, passages in sets.items():
        rates: dict[str, list[float]] = {name: [] for name in systems}
        for name, annotate in list(systems.items()) * ROUNDS:
            start = time.perf_counter()
            done = list(annotate(passages))
            rates[name].append(len(done) / (time.perf_counter() - start))
        for row in rows:
            row[f"{kind} abstracts/s"] = median(rates[row["system"]])
            row[f"{kind} ratio"] = median(rates[row["system"]]) / median(rates["plain"])
    print_rows(rows, as_json=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
