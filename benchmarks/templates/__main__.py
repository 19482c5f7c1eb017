"""Typesets NeurIPS papers in the templates of templates.toml, and writes their gold structure beside them.

    python -m benchmarks.templates DATA_FOLDER OUTPUT_FOLDER [TEMPLATE...]

Needs pdflatex and bibtex. On Debian: texlive-publishers, texlive-latex-extra, texlive-science, lmodern.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.templates import TEMPLATES
from benchmarks.templates.source import Source, bibtex, convert, escaped
from kgplatform.document import Document
from kgplatform.ingest.names import surname
from kgplatform.ingest.reading import parse

PLACE = "Department of Computing, Northfield University, Leeds LS2 9JT, United Kingdom"


def papers(folder: Path) -> Iterator[Document]:
    """Those that cite by number, so that any style of citation can take the place of theirs."""
    for path in sorted(folder.glob("*.md")):
        paper = parse(path)
        markers = [block.text[c.start] for block in paper.blocks for c in block.citations]
        if len(paper.authors) > 1 and paper.abstract and len(markers) > 25 and set(markers) == {"["}:
            yield paper


def typeset(paper: Document, template: dict[str, Any], target: Path) -> None:
    source = Source(paper, template.get("cite", "cite"))
    names = [escaped(name) for name in paper.authors[: template.get("authors", 4)]]
    title, abstract = convert(paper.title or ""), convert(paper.abstract or "")
    authors = (
        template.get("author", "NAME").replace("NUMBER", str(number)).replace("NAME", name)
        for number, name in enumerate(names, 1)
    )
    values = {
        "AUTHORS": template.get("between", ", ").join(authors).replace("PLACE", PLACE),
        "TITLE": title[0],
        "ABSTRACT": abstract[0],
        "KEYWORDS": "machine learning, statistical models, evaluation",
        "PLACE": PLACE,
    }
    preamble, front = (
        re.sub("|".join(values), lambda word: values[word[0]], template[part])
        for part in ("preamble", "front")
    )
    style = f"\\bibliographystyle{{{template['bst']}}}" if "bst" in template else ""
    latex = (
        f"{preamble}\n\\usepackage{{graphicx,amsmath,amsfonts}}\n\\begin{{document}}\n{front}\n{source.body}\n\n"
        f"{style}\\bibliography{{works}}\n\n\\appendix{source.appendix}\n\\end{{document}}\n"
    )
    _compile(latex, "".join(bibtex(key, work) for key, work in source.references.items()), target)
    # A style that prints no titles is scored on its citations alone.
    titles = [escaped(work.title or "") * template.get("titles", True) for work in source.references.values()]
    references = [
        {"raw": escaped(f"{' '.join(work.authors[:8])} {title} {work.venue} {work.year}"), "title": title}
        for work, title in zip(source.references.values(), titles, strict=True)
    ]
    front_matter = {"title": title[1], "surnames": list(map(surname, names)), "abstract": abstract[1]}
    gold = front_matter | source.gold | {"references": references}
    target.with_suffix(".gold.json").write_text(json.dumps(gold), encoding="utf-8")


def _compile(latex: str, works: str, target: Path) -> None:
    run = ["pdflatex", "-interaction=batchmode", "-no-shell-escape"]
    draft = [*run, "-draftmode", "paper"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "paper.tex").write_text(latex, encoding="utf-8")
        Path(folder, "works.bib").write_text(works, encoding="utf-8")
        for command in draft, ["bibtex", "paper"], draft, [*run, "paper"]:
            subprocess.run(command, cwd=folder, capture_output=True, check=False)
        log = Path(folder, "paper.log").read_text(encoding="latin-1")
        print(target.stem, *dict.fromkeys(re.findall(r"(?m)^! .*", log)), file=sys.stderr)
        if Path(folder, "paper.pdf").exists():
            shutil.copy(Path(folder, "paper.pdf"), target)


def main(data: Path, output: Path, wanted: list[str]) -> None:
    output.mkdir(parents=True, exist_ok=True)
    for (name, template), paper in zip(TEMPLATES.items(), papers(data / "neurips" / "dev"), strict=False):
        if name in wanted or not wanted:
            typeset(paper, template, output / f"{name}.pdf")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
