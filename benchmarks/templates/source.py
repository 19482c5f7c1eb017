"""The body and bibliography of a Document as LaTeX, with a record of the structure that was written."""

from __future__ import annotations

import re
from typing import Any

from anyascii import anyascii

from kgplatform.document import Block, Document, Kind, Reference
from kgplatform.ingest.labels import caption_label, heading_label
from kgplatform.ingest.latex import latex_to_text
from kgplatform.ingest.names import surname

BLOCKS = 60
NOTE = "We thank the readers of an earlier draft, who pointed this out and suggested a simpler account of it."
_MATH = re.compile(r"\\\((.*?)\\\)", re.DOTALL)
_SAFE_COMMAND = re.compile(
    r"\\(?:alpha|beta|gamma|delta|epsilon|eta|theta|lambda|mu|pi|rho|sigma|tau|phi|psi|omega|Phi|Delta|Sigma"
    r"|math(?:bb|bf|cal|rm)|text|hat|tilde|bar|frac|sqrt|sum|prod|int|log|exp|min|max|in|leq|geq|times|cdot"
    r"|ldots|sim|approx|to|top|prime|nabla|partial|infty|ell|mid|quad|left|right)(?![a-zA-Z])|\\[{}|,]"
)
_SPECIAL = re.compile(r"[\\{}$&#^_%~<>|]")
_LEAD_IN = re.compile(r"\A[A-Z][\w -]{5,30}[.:](?= [A-Z])")


def escaped(text: str) -> str:
    return _SPECIAL.sub(" ", anyascii(text))


def _formula(latex: str) -> str | None:
    """The formula, if any class can typeset it."""
    latex = " ".join(re.sub(r"\\tag\{[^}]*\}", "", latex).split())
    plain = latex.isascii() and not re.search(r"[\\&#%$]", _SAFE_COMMAND.sub("", latex))
    whole = latex.count("{") == latex.count("}") and latex.count("\\left") == latex.count("\\right")
    return latex if plain and whole and len(latex) < 170 else None


def convert(text: str) -> tuple[str, str]:
    """Text with inline formulas, as LaTeX and as it will be printed."""
    source = printed = ""
    for i, part in enumerate(_MATH.split(text)):
        if i % 2:
            formula = f"${_formula(part) or 'x_{i}'}$"
            source, printed = source + formula, printed + latex_to_text(formula)
        else:
            source, printed = source + escaped(part), printed + escaped(part)
    return source, printed


class Source:
    def __init__(self, paper: Document, cite: str) -> None:
        self._paper, self._cite = paper, cite
        self._cited: dict[int, int] = {}
        self.gold: dict[str, Any] = {"headings": [], "paragraphs": [], "captions": [], "optional": [NOTE]}
        blocks = [block for block in paper.blocks if block.kind not in (Kind.FIGURE, Kind.TABLE)][:BLOCKS]
        # The last section becomes an appendix, after the references.
        last = max(i for i, block in enumerate(blocks[:-2]) if block.level == 1)
        last = last if last > 0.6 * len(blocks) else len(blocks)
        self.body, self.appendix = (
            "".join(self._block(block, i) for i, block in enumerate(part))
            for part in (blocks[:last], blocks[last:])
        )
        self.references = {f"r{i}": paper.references[i] for i in self._cited}

    def _block(self, block: Block, place: int) -> str:
        if block.kind is Kind.HEADING:
            numbered = heading_label(block.text) if block.label else None
            source, printed = convert(numbered.rest if numbered else block.text)
            self.gold["headings"].append(printed)
            return f"\n\n\\{'sub' * min(block.level - 1, 2)}section{{{source}}}\n"
        if block.kind is Kind.FORMULA:
            formula = _formula(block.text) or r"L(\theta)=\frac{1}{n}\sum_{i=1}^{n}\log p(y_i\mid x_i)"
            name = "equation" if block.label else "equation*"
            return f"\n\\begin{{{name}}}{formula}\\end{{{name}}}\n"
        return self._float(block) if block.kind is Kind.CAPTION else self._paragraph(block, place)

    def _paragraph(self, block: Block, place: int) -> str:
        keys: dict[tuple[int, int], list[int]] = {}
        for citation in block.citations:
            keys.setdefault((citation.start, citation.end), []).append(citation.reference)
        source = printed = ""
        position = 0
        cites: set[int] = set()
        for (start, end), entries in [*keys.items(), ((len(block.text), 0), [])]:
            latex, text = convert(block.text[position:start])
            source, printed, position = source + latex, printed + text, end
            if entries := [i for i in entries if _is_complete(self._paper.references[i])]:
                source += f"\\{self._cite}{{{','.join(f'r{i}' for i in entries)}}}"
                printed += self._printed_citation(entries)
                cites.update(self._cited.setdefault(i, len(self._cited)) for i in entries)
        self.gold["paragraphs"].append({"text": printed, "cites": sorted(cites)})
        self.gold["optional"] += _LEAD_IN.findall(printed)
        source = _LEAD_IN.sub(r"\\textbf{\g<0>}", source)
        note = f"\\footnote{{{NOTE}}}" if place % 17 == 3 else ""
        follows_formula = printed[:1].islower() and self._paper.blocks[self._paper.blocks.index(block) - 1]
        opening = "" if follows_formula and follows_formula.kind is Kind.FORMULA else "\n\n"
        return f"{opening}{source}{note}"

    def _printed_citation(self, entries: list[int]) -> str:
        """Near enough to any style's, as paragraphs are matched by likeness."""
        if self._cite == "cite":
            return "1" * min(len(entries), 4)
        works = [self._paper.references[i] for i in entries]
        names = [[escaped(surname(name)) for name in work.authors] for work in works]
        named = [f"{n[0]} et al." if len(n) > 2 else " and ".join(n) for n in names]
        return "; ".join(f"{name} {work.year}" for name, work in zip(named, works, strict=True))

    def _float(self, block: Block) -> str:
        numbered = caption_label(block.text)
        if not numbered or block.caption_of is None:
            return ""
        source, printed = convert(numbered.rest)
        self.gold["captions"].append(printed)
        caption = f"\\caption{{{source}}}"
        if numbered.kind is Kind.FIGURE:
            name = "figure*" if len(printed) % 3 == 0 else "figure"
            picture = r"\includegraphics[width=0.8\linewidth,height=4cm]{example-image-plain}"
            return f"\n\n\\begin{{{name}}}\\centering{picture}{caption}\n\\end{{{name}}}\n"
        rows = [row.split(" | ") for row in self._paper.blocks[block.caption_of].text.splitlines()[:9]]
        cells = r"\\\relax ".join("&".join(escaped(convert(c)[1])[:12] for c in row[:4]) for row in rows)
        table = rf"\begin{{tabular}}{{lccc}}\hline {cells}\\\hline\end{{tabular}}"
        return f"\n\n\\begin{{table}}\\centering{caption}\n{table}\n\\end{{table}}\n"


def _is_complete(work: Reference) -> bool:
    named = work.authors and all(" " in name and name[0].isupper() for name in work.authors)
    return bool(named and work.title and work.year and work.venue and "\\" not in work.raw)


def bibtex(key: str, work: Reference) -> str:
    venue = escaped(work.venue or "")
    meeting = re.search("(?i)conf|proc|advances|workshop", venue)
    fields = {
        "author": " and ".join(map(escaped, work.authors[:8])),
        "title": escaped(work.title or ""),
        "booktitle" if meeting else "journal": venue,
        "year": work.year,
        "pages": f"{len(work.raw)}--{len(work.raw) + 11}",
    } | ({} if meeting else {"volume": len(venue)})
    listed = ",\n".join(f"{name}={{{value}}}" for name, value in fields.items())
    return f"@{'inproceedings' if meeting else 'article'}{{{key},\n{listed}}}\n"
