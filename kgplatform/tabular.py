"""Rows with named columns, as CSV and as DataFrames."""

from __future__ import annotations

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TextIO

from msgspec import Struct

if TYPE_CHECKING:
    import pandas

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Table(Struct, frozen=True):
    columns: list[str]
    rows: list[dict[str, Any]]

    def to_pandas(self) -> pandas.DataFrame:
        """Whole numbers stay whole where some are missing, as years often are."""
        import pandas

        frame = pandas.DataFrame(self.rows, columns=self.columns)
        whole = [name for name in self.columns if self._types(name) == {int, type(None)}]
        return frame.assign(**{name: pandas.array([row[name] for row in self.rows]) for name in whole})

    def _types(self, column: str) -> set[type]:
        return {type(row[column]) for row in self.rows}


def cell(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def write_csv(stream: TextIO, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(row[column]) for column in columns] for row in rows)


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    if type(value) is int:
        return value
    if not isinstance(value, str):
        return cell(value)
    # The writer does not quote a lone carriage return, after which a spreadsheet starts a new row.
    text = value.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if value.lstrip(" \n").startswith(_FORMULA_STARTS) else text
