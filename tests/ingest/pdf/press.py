"""A small typesetter, for test PDFs in any layout."""

import re
from dataclasses import dataclass
from functools import cache
from random import Random

import pymupdf

from kgplatform.document import Kind
from kgplatform.ingest.pdf import read_pdf

TITLE = "Counting Paths in Sparse Citation Graphs"
AUTHORS = ("Ada Author", "Ben Writer", "Cy Third")
PLACE = "Department of Computing, Northfield University, Leeds"
WORKS = (
    ("Smith", "Sampling walks on very large graphs", 2015),
    ("Jones", "A survey of methods for counting paths", 2017),
    ("Garcia", "Sparse matrices in the study of citations", 2019),
    ("Okafor", "Learning to rank the nodes of a network", 2020),
    ("Tanaka", "Bounds on the number of short cycles", 2021),
)
_SUBJECTS = ("the estimator", "each sampled walk", "our second model", "a sparse graph", "this bound")
_VERBS = ("depends on", "is compared with", "grows with", "was checked against", "says little about")
_OBJECTS = (
    "the degree of a node",
    "the number of short paths",
    "all earlier counts",
    "the size of the sample",
)
_MARKUP = re.compile(r"(\^\{.*?\}|\*\*.*?\*\*)")


def prose(seed, sentences=6):
    pick = Random(seed).choice
    return " ".join(
        f"{pick(_SUBJECTS).capitalize()} {pick(_VERBS)} {pick(_OBJECTS)} in trial {seed}."
        for _ in range(sentences)
    )


ABSTRACT = f"We count the paths of large graphs by sampling. {prose(99, 4)}"


@cache
def _font(name):
    return pymupdf.Font(name)


@cache
def _width(text, font, size):
    return _font(font).text_length(text, size)


@dataclass
class Press:
    columns: int = 1
    size: float = 10
    spacing: float = 1.2
    justified: bool = True
    # Paragraphs are indented, or else parted by space.
    indent: float = 12
    # The x of each column of line numbers.
    rulers: tuple = ()
    head: str | None = None
    # The caption of a figure for the top of the next page.
    float_next: str | None = None

    def __post_init__(self):
        self.pdf = pymupdf.open()
        self._writer = None
        self._line = 0
        self.new_page()

    def new_page(self):
        self._flush()
        self.page = self.pdf.new_page(width=612, height=792)
        self._writer = pymupdf.TextWriter(self.page.rect)
        self._column, self._top, self.y = 0, 80, 80
        self.put(302, 760, str(len(self.pdf)))
        if self.head:
            self.put(72, 45, self.head, size=8)
        if caption := self.float_next:
            self.float_next = None
            self.figure(caption)

    def new_column(self):
        if self._column + 1 == self.columns:
            self.new_page()
        else:
            self._column, self.y = self._column + 1, self._top

    def _flush(self):
        if self._writer:
            self._writer.write_text(self.page)

    def edges(self, wide=False):
        if wide or self.columns == 1:
            return 72, 540
        return (72, 296) if self._column == 0 else (316, 540)

    def put(self, x, y, text, font="tiro", size=None):
        self._writer.append((x, y), text, _font(font), size or self.size)

    def text(
        self, text, font="tiro", size=None, first=0, rest=0, centred=False, wide=False, before=0, ragged=False
    ):
        """`^{1}` is raised, `**words**` are bold, and a newline ends a full line."""
        size = size or self.size
        self.y += before
        words, indent = self._words(text, font, size), first
        while words:
            if self.y > 720:
                self.new_column()
            left, right = self.edges(wide)
            left, space = left + indent, _width(" ", font, size)
            line, used = [], -space
            while words and words[0] and used + space + (width := _extent(words[0])) <= right - left:
                line.append(words.pop(0))
                used += space + width
            if words and not words[0]:
                words.pop(0)
            if centred:
                left += (right - left - used) / 2
            elif words and self.justified and not ragged:
                space += (right - left - used) / max(len(line) - 1, 1)
            self._set(line, left, space)
            self.y += size * self.spacing
            indent = rest
        if wide:
            self._top = self.y + 12

    def _words(self, text, font, size):
        """Each word as pieces of text, font, size and rise. An empty word ends a line."""
        words = [[]]
        for part in _MARKUP.split(text):
            if part.startswith("^{"):
                words[-1].append((part[2:-1], font, 0.7 * size, 0.35 * size))
                continue
            for piece in re.split(r"( |\n)", part.strip("*")):
                if piece in (" ", "\n"):
                    words += [[]] * (piece == "\n") + [[]]
                elif piece:
                    words[-1].append((piece, "tibo" if part.startswith("**") else font, size, 0))
        return words

    def _set(self, line, x, space):
        for word in line:
            for text, font, size, rise in word:
                self.put(x, self.y - rise, text, font, size)
                x += _width(text, font, size)
            x += space
        self._line += 1
        for ruler in self.rulers if self.columns == 1 else self.rulers[self._column :][:1]:
            self.put(ruler, self.y, f"{self._line:03}", "helv", 7)

    def front(self, authors=None, abstract="Abstract"):
        self.text(TITLE, "tibo", 17, centred=True, wide=True)
        self.text(authors or ", ".join(AUTHORS), size=11, centred=True, wide=True, before=6)
        self.text(PLACE, "tiit", 9, centred=True, wide=True)
        self.y += 12
        self.heading(abstract)
        self.text(ABSTRACT, size=self.size - 1)
        return self

    def heading(self, text, font="tibo", size=None, **options):
        if self.y > 670:
            self.new_column()
        self.text(text, font, size or self.size + 2, before=10, ragged=True, **options)
        self.y += 3

    def paragraph(self, text):
        self.text(text, first=self.indent, before=0 if self.indent else 7)

    def figure(self, caption):
        if self.y > 590:
            self.new_column()
        left, right = self.edges()
        self.page.draw_rect((left + 20, self.y, right - 20, self.y + 80))
        self.page.draw_line((left + 20, self.y + 80), (right - 20, self.y))
        self.put(left + 30, self.y + 20, "Walks per node", "helv", 6)
        self.y += 96
        self.text(caption, size=self.size - 1)
        self.y += 14

    def table(self, caption, rows):
        if self.y > 590:
            self.new_column()
        self.text(caption, size=self.size - 1, before=12)
        left, right = self.edges()
        self.page.draw_line((left, self.y - 4), (right, self.y - 4), width=0.5)
        for row in rows:
            self.y += 12
            for i, cell in enumerate(row):
                self.put(left + 4 + i * (right - left) / len(row), self.y - 4, cell, size=self.size - 1)
        self.page.draw_line((left, self.y), (right, self.y), width=0.5)
        self.y += 26

    def formula(self, text, number):
        left, right = self.edges()
        self.put(left + 70, self.y + 6, text, "tiit")
        self.put(right - _width(f"({number})", "tiro", self.size), self.y + 6, f"({number})")
        self.y += 12 + self.size * self.spacing

    def references(self, label="[{}] ", heading="References", more=()):
        if heading:
            self.heading(heading)
        entries = [
            f"{name}, A., Miller, B. and Chen, C. ({year}). {title}. Journal of Graphs, 12(3):45-67."
            for name, title, year in WORKS
        ]
        for number, entry in enumerate([*entries, *more], 1):
            self.text(label.format(number) + entry, size=self.size - 1, rest=14, before=2)

    def save(self, path, **options):
        self._flush()
        self._writer = None
        self.pdf.save(path, **options)
        return path

    def read(self, folder):
        return read_pdf(self.save(folder / "paper.pdf"))


def _extent(word):
    return sum(_width(text, font, size) for text, font, size, _ in word)


def texts(document, kind=Kind.PARAGRAPH):
    return [block.text for block in document.blocks if block.kind is kind]
