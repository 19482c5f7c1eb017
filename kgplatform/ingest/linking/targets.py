"""Looking up a paper's sections, figures, tables and formulas by the label that the text uses."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from kgplatform.document import Block, Kind
from kgplatform.ingest.labels import ROMAN, caption_label, heading_label, label_key
from kgplatform.text import squash

_APPENDIX = re.compile(r"\s*(?:appendi|annex)", re.IGNORECASE)
_ROMAN = re.compile(ROMAN)


class Targets:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self._labelled: dict[Kind, dict[str, int]] = defaultdict(dict)
        self._appendices: dict[str, int] = {}
        self.by_title: dict[str, int] = {}
        self.has_appendix = False
        captions = [(i, b, caption_label(b.text)) for i, b in enumerate(blocks) if b.kind is Kind.CAPTION]
        # Where a label comes twice, the plainest caption has it.
        for index, block, printed in sorted(captions, key=lambda item: not (item[2] and item[2].punctuated)):
            if printed:
                self._add(
                    printed.kind, printed.label, index if block.caption_of is None else block.caption_of
                )
        section = ""
        for index, block in enumerate(blocks):
            if block.kind is Kind.HEADING:
                section = self._add_heading(index, block, section)
            elif block.label:
                self._add(block.kind, block.label, index)
        self.last_number = {
            kind: max((int(key) for key in self._labelled[kind] if key.isdecimal()), default=0)
            for kind in Kind
        }
        # Sub-equations 3a and 3b are also equation 3.
        for key, index in list(self._labelled[Kind.FORMULA].items()):
            self._labelled[Kind.FORMULA].setdefault(re.sub(r"\.[A-Z]\Z", "", key), index)

    def _add(self, kind: Kind, label: str, index: int) -> None:
        self._labelled[kind].setdefault(label_key(label), index)

    def _add_heading(self, index: int, block: Block, section: str) -> str:
        """Returns the Roman number of the section that the next heading would be in, if any."""
        printed = heading_label(block.text) if block.label else None
        self.by_title.setdefault(squash(printed.rest if printed else block.text), index)
        announced = _APPENDIX.match(block.text) is not None
        self.has_appendix |= announced
        label = block.label
        if not label:
            return "" if announced else section
        if section and block.level > 1 and len(label) == 1 and label.isalpha():
            self._add(Kind.HEADING, f"{section}-{label}", index)
            return section
        self._add(Kind.HEADING, label, index)
        is_roman = _ROMAN.fullmatch(re.split(r"[.-]", label)[0]) is not None
        if announced or (label[0].isalpha() and (self.has_appendix or not is_roman)):
            self._appendices.setdefault(label_key(label), index)
            self.has_appendix = True
            return ""
        return label if is_roman and block.level <= 1 else section

    def find(self, kind: Kind, label: str, *, appendix: bool = False) -> int | None:
        return (self._appendices if appendix else self._labelled[kind]).get(label_key(label))
