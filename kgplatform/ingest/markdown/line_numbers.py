"""Removing the margin line numbers that a converter read into a submission's text.

A paper's own numbers must stay, so a number goes only as part of a run: bare numbers that count up by one,
each about a printed line after the last. Nougat also makes a line's number the label of a list item.
"""

from __future__ import annotations

import math
import re
from collections import defaultdict

from kgplatform.ingest.linking.numbered import before

_BARE_NUMBER = re.compile(r"\d(?<!\S\d)\d{0,3}(?!\S)")
_NUMBERED_THING = re.compile(
    r"(?i:\b(?:fig(?:ure)?|tab(?:le)?|sec(?:tion)?|eq(?:uation)?|theorem|lemma|step|stage|case|algorithm|task"
    r"|assumption|definition|line|phase|level|layer|round|experiment|example)s?\.?|[#&|=+]) \Z"
)
_SKIPPED = re.compile(r"```[^`]*```|\\begin\{tabular\}.*?(?:\\end\{tabular\}|\n\n|\Z)", re.DOTALL)
_BIBLIOGRAPHY = re.compile(r"^[#* \d.]*(?:references|bibliography)\W*$", re.IGNORECASE | re.MULTILINE)
_SHORTEST_RUN = 5
_LONGEST_LINE = 220
_SHORTEST_MEAN_LINE = 40
# Numbers set in a column come out as a block of their own.
_COLUMN = re.compile(r"^(?:\d{1,4}\s+){4,}+(?:\d{1,4}$)?", re.MULTILINE)
_ITEM_LABEL = re.compile(r"\n\* (\[(\d{1,4})\] ?)(?=[*_A-Z])")
_CITED = re.compile(r"\[(?<!\n\* \[)(\d[\d,;–\s-]{0,200})\]")
_LOWEST_ITEM_NUMBER = 30


def without_line_numbers(text: str) -> str:
    return _without_runs(_without_item_labels(text))


def _without_item_labels(text: str) -> str:
    """As in "* [311] Text", where neither the citations nor the bibliography count as far."""
    cited = (int(number[:4]) for marker in _CITED.findall(text) for number in re.findall(r"\d+", marker))
    highest = max(max(cited, default=0), _LOWEST_ITEM_NUMBER)
    seen: set[int] = set()

    def kept(item: re.Match[str]) -> str:
        number = int(item[2])
        if number > highest and seen.isdisjoint(range(number - _LOWEST_ITEM_NUMBER, number)):
            return "\n* "
        seen.add(number)
        return item[0]

    return _ITEM_LABEL.sub(kept, text)


def _without_runs(text: str) -> str:
    text = _COLUMN.sub(lambda block: "\n" if _counts_up(block[0].split()) else block[0], text)
    searched = _SKIPPED.sub(lambda block: " " * len(block[0]), text)
    # Open runs, by the number that would continue them.
    runs: dict[int, list[re.Match[str]]] = defaultdict(list)
    finished = []
    for match in _BARE_NUMBER.finditer(searched):
        if before(_NUMBERED_THING, text, match.start()) or text.startswith(" &", match.end()):
            continue
        number = int(match[0])
        run = runs.pop(number, [])
        if run and match.start() - run[-1].end() > _LONGEST_LINE:
            finished.append(run)
            run = []
        run.append(match)
        if len(run) >= len(runs[number + 1]) or match.start() - runs[number + 1][-1].end() > _LONGEST_LINE:
            finished.append(runs[number + 1])
            runs[number + 1] = run
    margins = [run for run in (*finished, *runs.values()) if _is_margin(run)]
    # Entries are counted too, but from 1, where the margin's count goes on from the body.
    bibliography = found.start() if margins and (found := _BIBLIOGRAPHY.search(text)) else len(text)
    reached = max((int(run[-1][0]) for run in margins if run[0].start() < bibliography), default=math.inf)
    spans = sorted(
        match.span()
        for run in margins
        if run[0].start() < bibliography or int(run[0][0]) > reached
        for match in run
    )
    starts = [0, *(end + (text[end : end + 1] == " ") for _, end in spans)]
    ends = [*(start for start, _ in spans), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _counts_up(numbers: list[str]) -> bool:
    return all(int(number) == int(numbers[0]) + step for step, number in enumerate(numbers))


def _is_margin(run: list[re.Match[str]]) -> bool:
    return len(run) >= _SHORTEST_RUN and run[-1].start() - run[0].start() >= _SHORTEST_MEAN_LINE * (
        len(run) - 1
    )
