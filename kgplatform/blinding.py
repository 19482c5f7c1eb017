"""Taking out of a paper whatever tells a camera-ready copy from a submission.

A model that predicts a verdict, a rating or impact would otherwise learn to spot the author block.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from kgplatform.document import Block, Document, Kind, Reference
from kgplatform.text import sentence_spans

Span = tuple[int, int]

_BLANK = Block(Kind.PARAGRAPH, "")
_PROSE = (Kind.PARAGRAPH, Kind.HEADING, Kind.CAPTION)

_BACK_MATTER = (
    r"(?:funding )?ac?kn?ow?l?e?d?g\w*(?:,? (?:and|&) [\w ]{1,40})?|(?:disclosure of |sources of )?funding"
    r"(?: (?:statement|sources?|information|disclosure|and [\w ]{1,30}))?|financial (?:support|disclosures?)"
    r"|grant information|author(?:s|s['’]|['’]s)? (?:contributions?|information|affiliations?)"
    r"(?: statement)?|credit authorship contribution statement"
    r"|(?:declarations? of )?(?:competing|conflicts? of) (?:financial )?interests?(?: statement)?"
    r"|(?:code|software|data)(?: and \w+)? availability(?: statement)?"
    r"|availability of (?:data|code)[\w ]{0,20}"
)
_NUMBER = r"[\W\d]*(?:(?:appendix )?(?:[a-z]|[ivx]+)[\d.:]* +)?"
_BACK_MATTER_HEADING = re.compile(rf"{_NUMBER}(?:{_BACK_MATTER})\W*", re.I)
_BACK_MATTER_RUN_IN = re.compile(
    rf"(?:^|(?<=\n)|(?<=\. ))[*_]*(?=[A-Z])(?i:{_BACK_MATTER})[*_]*[.:]|Acknowledge?ments?$"
)
_CHECKLIST_HEADING = re.compile(
    rf"{_NUMBER}(?:(?:neurips|icml|acl|aaai|paper|reproducibility|responsible|nlp|research|20\d\d) )*"
    r"checklist\W*",
    re.I,
)
_CHECKLIST_ANSWER = re.compile(r"\[(?:Yes|No|NA|N/A|TODO)\]")
# How these sections start where a converter has missed their heading.
_UNMARKED_BACK_MATTER = re.compile(
    r"[\W\d]*(?:(?:acknowledge?ments?|neurips paper checklist)\W*$|the answer na means)", re.I
)

# These words are cut from their sentence, which may be the paper's own.
_STAMP = re.compile(
    r"(?:under review|published|accepted) as an? \w+ (?:paper|contribution) at \w+ ?\d{4}"
    r"|workshop track ?[-–—] ?\w+ \d{4}"
    r"|(?:submitted to (?:the )?)?\d+\w\w conference on neural information processing systems[^\n.]{0,80}\.?"
    r"|preprint\. (?:under review|work in progress)\.?|do not distribute\.?"
    r"|(?:https?://|\bwww\.)[^\s<>]*[^\s<>.,;:)\]]"
)
_CODE = r"(?:code(?:s|base)?|implementations?|software|scripts|checkpoints|weights|demos?)"
# A sentence with one of these goes whole.
_TELLTALE = re.compile(
    r"github\.|gitlab\.|bitbucket\.|4open\.science|huggingface\.co|sites\.google\.|\w@[\w-]+\.[a-z]"
    r"|\b(?:project (?:web ?)?(?:page|site)|our (?:web ?(?:site|page)|github|repository)"
    rf"|{_CODE}\b[^.]{{0,80}}?\b(?:is|are|be|been|made) (?:\w+ ){{0,2}}"
    r"(?:released|open[- ]?sourced?|public|(?:available|found|provided|included|accessed) "
    r"(?:at|online|here|upon|soon|after|on github|in (?:the |our )?(?:supplement|anonym|repo)))"
    rf"|{_CODE}(?: and [\w -]{{1,30}})? (?:is |are |will be )?(?:made )?(?:publicly )?available(?:\W*$|:)"
    rf"|we (?:\w+ ){{0,2}}(?:release|open[- ]?source)d? [^.]{{0,40}}?\b{_CODE}\b"
    r"|anonymous (?:authors?|submission|review|referee|url|link|repo|code|git|web|institution|\w+ reviewers)"
    r"|anonymi[sz]ed (?:for|due|url|link|repo|code|git)|(?:url|link) anonymi|(?:preserve|maintain) anonymity"
    r"(?=[^.]*\b(?:review|submi))|(?:double[- ])?blind (?:review|submission|peer)|camera[- ]ready"
    r"|(?:upon|after|on) (?:the |paper )*(?:acceptance|publication)(?! (?:rate|prob|bias|date|year))"
    r"|equal(?:ly)? (?:contribut(?:ions?|ors?)|advising)(?! ?\w)|(?:authors|first two) contributed equally"
    r"|corresponding authors?|correspondence (?:to:|should be)"
    r"|work (?:was )?(?:\w+ )?(?:done|performed|conducted) (?:while|during|as an intern)"
    r"|(?:we|authors?|i) (?:\w+ ){0,4}thank\b|(?:we|authors?) (?:\w+ ){0,2}(?:grateful|indebted)"
    r"|gratefully acknowledge|acknowledges? (?:the )?(?:\w+ )?(?:support|funding)"
    r"|(?:work|research|project|study) (?:\w+ ){1,3}(?:funded|sponsored|supported)(?: in part)? by"
    r"(?=[^\n]{0,200}(?:grant|foundation|award|fellowship|council|program|agency|nsf|nih|darpa|\d{4}))"
    r"|grant (?:no|number|agreement))"
)
# Nearly every paragraph lacks all of these, and looking for them is many times quicker than the patterns.
_HINTS = (
    *("http", "www.", "git", "bitbucket", "4open", "huggingface", "sites.g", "@", "project", "our web"),
    *("repo", "code", "implementation", "software", "scripts", "checkpoints", "weights", "demo"),
    *("anonym", "blind", "camera", "acceptance", "publication", "equal", "correspond", "work "),
    *("thank", "grateful", "indebted", "acknowledge", "funded", "sponsored", "supported", "grant"),
    *(" as a", "workshop", "conference on", "preprint", "distribute"),
)
_PLACEHOLDER = re.compile(r"(?:\W*(?:anonymous|author\(?s?\)?|affiliation|address|email))+\W*", re.I)

_LONE_NUMBER = re.compile(r"(?<!\S)\d{1,4}(?!\S)")
_LONGEST_LINE = 200
_FEWEST_NUMBERED_LINES = 6


def blind(document: Document) -> Document:
    """The paper without its authors, venue, fate, or any text that hints at them.

    Nothing moves: text is overwritten with spaces, and a block that goes whole stays in its place as an
    empty paragraph (see `is_blank`). An index or offset into the result therefore holds for the original.
    """
    blocks = _without_back_matter(document.blocks)
    names = [name.lower() for name in document.authors if " " in name.strip()]
    line_numbers = _line_numbers(blocks)
    blocks = [
        _masked_block(block, [*_leaks(block.text, names), *line_numbers.get(index, ())])
        for index, block in enumerate(blocks)
    ]
    abstract = Block(Kind.PARAGRAPH, document.abstract or "")
    abstract_leaks = [*_leaks(abstract.text, names), *_line_numbers([abstract]).get(0, ())]
    return Document(
        source=document.source,
        id=document.id,
        title=document.title,
        abstract=_masked(abstract.text, abstract_leaks) or None,
        abstract_regions=document.abstract_regions,
        blocks=tuple(blocks),
        references=tuple(Reference() if _is_anonymous(entry) else entry for entry in document.references),
    )


def is_blank(block: Block) -> bool:
    """Whether `blind` took the block out. A model must skip it, since even its presence is a hint."""
    return block == _BLANK


def _is_anonymous(reference: Reference) -> bool:
    return any(text.lower().startswith("anonymous") for text in (reference.raw, *reference.authors))


def _without_back_matter(blocks: Sequence[Block]) -> list[Block]:
    """Figures and tables float into these sections from elsewhere, so they stay."""
    kept = []
    in_back_matter = False
    checklist_level = None
    for block in blocks:
        if block.kind is Kind.HEADING:
            if checklist_level is None or block.level <= checklist_level:
                checklist_level = block.level if _CHECKLIST_HEADING.fullmatch(block.text) else None
            in_back_matter = checklist_level is not None or bool(_BACK_MATTER_HEADING.fullmatch(block.text))
        elif block.kind is Kind.PARAGRAPH and _UNMARKED_BACK_MATTER.match(block.text):
            in_back_matter = True
        goes = block.kind in (Kind.HEADING, Kind.PARAGRAPH) and (
            in_back_matter or _CHECKLIST_ANSWER.search(block.text) or _PLACEHOLDER.fullmatch(block.text[:200])
        )
        kept.append(_BLANK if goes else block)
    return kept


def _leaks(text: str, names: Sequence[str]) -> Iterator[Span]:
    if run_in := _BACK_MATTER_RUN_IN.search(text):
        yield run_in.start(), len(text)
    # "İ" is the one letter whose lower case is longer, which would shift the offsets.
    lower = text.replace("İ", "I").lower()
    named = [name for name in names if name in lower]
    if not named and not any(hint in lower for hint in _HINTS):
        return
    yield from (stamp.span() for stamp in _STAMP.finditer(lower))
    for start, end in sentence_spans(text):
        sentence = lower[start:end]
        if _TELLTALE.search(sentence) or any(name in sentence for name in named):
            yield start, end


def _line_numbers(blocks: Sequence[Block]) -> dict[int, list[Span]]:
    """By block, the bare numbers that count up by one, no more than a line apart."""
    runs: list[list[tuple[int, Span]]] = []
    awaited: dict[int, tuple[int, list[tuple[int, Span]]]] = {}
    offset = 0
    for index, block in enumerate(blocks):
        if block.kind not in _PROSE:
            continue
        marker_ends = {marker.end for marker in block.citations + block.cross_references}
        for number in _LONE_NUMBER.finditer(block.text):
            if number.end() in marker_ends:
                continue
            value, place = int(number[0]), offset + number.start()
            last_place, run = awaited.pop(value, (place, []))
            if not run or place - last_place > _LONGEST_LINE:
                runs.append(run := [])
            run.append((index, number.span()))
            awaited[value + 1] = place, run
        offset += len(block.text)
    spans = defaultdict(list)
    for run in runs:
        if len(run) >= _FEWEST_NUMBERED_LINES:
            for index, span in run:
                spans[index].append(span)
    return spans


def _masked(text: str, spans: Iterable[Span]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters).rstrip()


def _masked_block(block: Block, spans: Sequence[Span]) -> Block:
    if not spans:
        return block
    text = _masked(block.text, spans)
    if block.kind in (Kind.HEADING, Kind.PARAGRAPH) and not any(map(str.isalnum, text)):
        return _BLANK

    def survives(start: int, end: int) -> bool:
        return text[start:end] == block.text[start:end]

    return replace(
        block,
        text=text,
        citations=tuple(marker for marker in block.citations if survives(marker.start, marker.end)),
        cross_references=tuple(
            marker for marker in block.cross_references if survives(marker.start, marker.end)
        ),
    )
