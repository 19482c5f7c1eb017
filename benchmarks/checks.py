"""What the checks change in the drafts of 100 papers, and what they cost.

    python -m benchmarks.checks DATA_FOLDER/neurips/test [UNLABELLED.tsv]

The model writes once for each paper. A draft is then chosen from its candidates twice: keeping all of them,
and keeping those that pass the checks. Whether a statement is supported is looked up in checks_labels.tsv,
which is model-labelled; statements of the sample that it lacks are written to UNLABELLED.tsv.
"""

from __future__ import annotations

import csv
import json
import re
import sys
import time
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean, median

from kgplatform import Library
from kgplatform.cli.output import print_rows
from kgplatform.document import Document
from kgplatform.generate.checks.comments import QUOTING, Checker
from kgplatform.generate.draft import SECTIONS
from kgplatform.generate.reviewer.selection import Candidate, Sections, select
from kgplatform.generate.reviewer.wording import Wording
from kgplatform.text import sentences

PAPERS = 100
# The checks were tuned on neurips/dev and on the 20 papers before these.
LABELLED_PAPERS = range(21, 41)
LABELS = Path(__file__).with_name("checks_labels.tsv")

Offer = tuple[Document, list[Candidate], Wording]


def offers(folder: Path) -> Iterator[Offer]:
    with Library() as library:
        for file in sorted(folder.glob("*.md"))[:PAPERS]:
            subgraph = library.subgraph(file)
            yield subgraph.document, *library.drafter.reviewer.offer(subgraph)


def tokens(text: str) -> list[str]:
    return re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+", unicodedata.normalize("NFKC", text))


def foreign(sentence: str, file_text: str) -> list[str]:
    """Words with a digit or an inner or mid-sentence capital, and "Table 3", that the raw file lacks.

    This shares nothing with the checks, not even the parser. `file_text` is the file's tokens in lower case.
    """
    words = re.findall(r"(?:Figure|Table|Theorem|Algorithm) \d+|\w+(?:(?:\.|-(?=[A-Z\d]))\w+)*", sentence)
    marked = [
        w for at, w in enumerate(words) if re.search(r"\d|.[A-Z]", w) or (at and w[0].isupper() and w != "I")
    ]
    spellings = (" ?".join(map(re.escape, tokens(word.removesuffix("s").lower()))) for word in marked)
    return [
        w
        for w, spelling in zip(marked, spellings, strict=True)
        if not re.search(f" {spelling}s? ", file_text)
    ]


def key(paper: str, sentence: str) -> tuple[str, str]:
    """The sentences are close to the papers' own, so the labels hold only a checksum of each."""
    return paper, f"{zlib.crc32(sentence.encode()):08x}"


class Tally:
    def __init__(self, labels: dict[tuple[str, str], str]) -> None:
        self.labels = labels
        self.words: dict[str, list[int]] = defaultdict(list)
        self.invented: list[list[str]] = []
        self.judged: dict[str, Counter[str]] = defaultdict(Counter)
        self.unlabelled: list[tuple[str, ...]] = []

    def add(self, file: Path, draft: Sections) -> None:
        record = json.loads(file.with_suffix(".json").read_bytes())
        text = f"{record['title']} {record['abstract']} {file.read_text(encoding='utf-8')}"
        file_text = f" {' '.join(tokens(text.lower()))} "
        said = [(section, s) for section in SECTIONS for text in draft[section] for s in sentences(text)]
        self.invented.append([word for _, sentence in said for word in foreign(sentence, file_text)])
        for section in SECTIONS:
            self.words[section].append(len(" ".join(draft[section]).split()))
        statements = [(section, sentence) for section, sentence in said if section != "questions"]
        for section, sentence in statements if len(self.invented) in LABELLED_PAPERS else ():
            if label := self.labels.get(key(file.stem, sentence)):
                self.judged["summary" if section == "summary" else "points"][label] += 1
            else:
                self.unlabelled.append((*key(file.stem, sentence), section, sentence))

    def figures(self) -> dict[str, object]:
        found: dict[str, object] = {
            "invented names and numbers": sum(map(len, self.invented)),
            "drafts with one": sum(map(bool, self.invented)),
        }
        for part, counts in self.judged.items():
            supported, factual = counts["supported"], counts["supported"] + counts["unsupported"]
            found[f"supported in {part}"] = f"{supported} of {factual}, {supported / factual:.1%}"
        found["sentences without a label"] = len(self.unlabelled)
        found |= {f"words in {section}": round(fmean(counts)) for section, counts in self.words.items()}
        found["empty sections"] = sum(counts.count(0) for counts in self.words.values())
        return found


def measure(offered: Iterable[Offer], unlabelled: Path | None = None) -> None:
    with LABELS.open(encoding="utf-8") as file:
        labels = {
            (row["paper"], row["sentence"]): row["label"] for row in csv.DictReader(file, delimiter="\t")
        }
    before, after = Tally(labels), Tally(labels)
    fates: dict[str, Counter[str]] = {section: Counter() for section in SECTIONS}
    seconds, quoted = [], []
    for document, candidates, wording in offered:
        start = time.process_time()
        checker = Checker(document)
        checked = select(candidates, wording, checker.keep)
        summary = checker.comments(checked)["summary"]
        seconds.append(time.process_time() - start)
        quoted.append(sum(comment.text.startswith(QUOTING) for comment in summary))
        unchecked = select(candidates, wording)
        before.add(Path(document.source), unchecked)
        after.add(Path(document.source), checked)
        for section, texts in unchecked.items():
            objections = [checker.objection(section, s) for text in texts for s in sentences(text)]
            fates[section].update(objection.check if objection else "passed" for objection in objections)
    old, new = before.figures(), after.figures()
    print_rows([{"": name, "unchecked": old[name], "checked": new.get(name)} for name in old], as_json=False)
    print_rows([{"unchecked sentences": name, **counts} for name, counts in fates.items()], as_json=False)
    print(f"Counted as invented after the checks: {[word for found in after.invented for word in found]}")
    print(f"Not counted above: {sum(quoted)} quotations fill up {sum(map(bool, quoted))} summaries")
    print(f"CPU seconds to check and choose: median {median(seconds):.3f}, most {max(seconds):.3f}")
    if unlabelled:
        with unlabelled.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t").writerows(sorted({*before.unlabelled, *after.unlabelled}))


if __name__ == "__main__":
    folder, *rest = map(Path, sys.argv[1:])
    measure(offers(folder), *rest)
