"""Finding the header and the rows of a table, as people and spreadsheets save one."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from pathlib import Path

from clevercsv import Detector

from kgplatform.errors import InputError
from kgplatform.ingest.files import MEGABYTE, NotPapers, read_text, suffix
from kgplatform.ingest.tables.columns import find_columns

MAX_CELL = 16 * MEGABYTE
# Titles and notes may stand above the header, in this many lines.
HEADER_WITHIN = 30
MISSING = frozenset(
    {
        "",
        "NA",
        "N/A",
        "n/a",
        "#N/A",
        "NaN",
        "nan",
        "#REF!",
        "#VALUE!",
        "#DIV/0!",
        "#NAME?",
        "NULL",
        "null",
        "None",
        "\\N",
        "-",
        "—",
    }
)

_LONGEST_HEADER = 20_000
_DELIMITERS = ",;\t|"
_ANY_DELIMITER = re.compile(f"[{_DELIMITERS}]")
# A spreadsheet's "#REF!" or "#N/A" opens no comment.
_COMMENT = re.compile(r"%|#(?![A-Z/0]+[!?]$|N/A$)")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


@dataclass(frozen=True)
class Table:
    path: Path
    text: str
    delimiter: str
    # Empty if there is no header.
    headings: list[str]
    columns: dict[str, int]
    # Where the rows begin: the offset, and the number of lines before it.
    start: int
    lines_before: int

    @classmethod
    def open(cls, path: Path) -> Table:
        csv.field_size_limit(MAX_CELL)
        text = read_text(path)
        lines = list(islice(_LINE.finditer(text), HEADER_WITHIN))
        index = _header_line([line[0][:_LONGEST_HEADER] for line in lines])
        if index is not None:
            header = lines[index][0].lstrip("#% ")
            delimiter = _delimiter(header[:_LONGEST_HEADER])
            headings = _cells(header, delimiter) if delimiter else _loose_cells(header)
            columns = find_columns(headings)
            # In prose, a line may happen to say "Title".
            if columns and (len(columns) > 1 or delimiter or suffix(path) != ".txt"):
                if is_comment(lines[index][0]) and "cited" in columns:
                    # A header in a comment need not be parted as the rows are.
                    delimiter = _delimiter(_sample(text, lines[index].end()))
                return cls(path, text, delimiter, headings, columns, lines[index].end(), index + 1)
        # The .cites files of the LINQS data sets name the cited paper first.
        citing, cited = (1, 0) if suffix(path) == ".cites" else (0, 1)
        return cls(path, text, _delimiter(_sample(text, 0)), [], {"citing": citing, "cited": cited}, 0, 0)

    @property
    def is_edge_list(self) -> bool:
        return "cited" in self.columns

    def rows(self) -> Iterator[tuple[int, list[str]] | InputError]:
        """The cells of each row with the line that it starts on. A broken row costs no other."""
        # Without a delimiter, an edge list is parted by blanks and a table of papers has one column.
        delimiter = self.delimiter or (" " if self.is_edge_list else "\t")
        # Trails the reader, to find the place again after a row whose quote was never closed.
        trail = _LINE.finditer(self.text, self.start)
        start, line = self.start, self.lines_before + 1
        while True:
            lines = map(itemgetter(0), _LINE.finditer(self.text, start))
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
            first = line
            try:
                for cells in reader:
                    yield line, cells
                    line = first + reader.line_num
                return
            except csv.Error:
                broken = next(islice(trail, line - first, None))
            if len(broken[0]) > MAX_CELL:
                yield self.error(line, f"a cell is longer than the limit of {MAX_CELL:,} characters")
            elif broken[0].count('"') % 2:
                yield self.error(line, "a quoted cell is not closed")
            else:  # A cell that merely opens with a quotation.
                yield line, _cells(broken[0], delimiter)
            start, line = broken.end(), line + 1

    def error(self, line: int, cause: str) -> InputError:
        return InputError(self.path, f"line {line}: {cause}")

    def unknown(self) -> NotPapers:
        return NotPapers(
            self.path,
            "neither a table of papers (with a title, doi or id column) nor a list of citations "
            "(with two ids a line, or citing and cited columns)",
        )


def is_comment(cell: str) -> bool:
    return _COMMENT.match(cell) is not None


def _header_line(lines: list[str]) -> int | None:
    """The first line that names the most columns."""
    scores = [len(find_columns(_loose_cells(line))) for line in lines]
    if max(scores) == 0:
        return None
    return scores.index(max(scores))


def _loose_cells(line: str) -> list[str]:
    cells = _ANY_DELIMITER.split(line.strip())
    words = line.lstrip("#% ").split()
    return words if len(cells) == 1 and "cited" in find_columns(words[:3]) else cells


def _sample(text: str, start: int) -> str:
    lines = (line[0] for line in _LINE.finditer(text, start))
    rows = (line[:200].strip() for line in lines if line.strip() and not is_comment(line.lstrip()))
    return "\n".join(islice(rows, HEADER_WITHIN))


def _delimiter(sample: str) -> str:
    dialect = Detector().detect(sample.strip(), delimiters=_DELIMITERS)
    return (dialect and dialect.delimiter) or ""


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:MAX_CELL].rstrip("\n")], delimiter=delimiter, skipinitialspace=True))
