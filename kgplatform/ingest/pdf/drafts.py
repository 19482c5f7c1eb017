"""Blocks while they are still being put together."""

from __future__ import annotations

from dataclasses import dataclass, field

from kgplatform.document import Kind, Region
from kgplatform.ingest.pdf.geometry import union
from kgplatform.ingest.pdf.lines import Line


@dataclass(eq=False, slots=True)
class Draft:
    kind: Kind
    lines: list[Line]
    label: str | None = None
    level: int = 0
    caption_of: Draft | None = None
    # Figures and tables cover more than their text. Other blocks take their regions from their lines.
    regions: list[Region] = field(default_factory=list)


def regions_of(lines: list[Line], starts: list[int]) -> tuple[Region, ...]:
    """One region for each column that the lines run through. `starts` are their offsets in the text."""
    regions = []
    first = 0
    for i, line in enumerate(lines, 1):
        following = lines[i] if i < len(lines) else None
        if (
            not following
            or following.sheet is not line.sheet
            or abs(following.base - line.base) > 4 * line.size
        ):
            regions.append(line.sheet.region(union([line.box for line in lines[first:i]]), starts[first]))
            first = i
    return tuple(regions)
