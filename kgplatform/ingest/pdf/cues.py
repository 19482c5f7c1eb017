"""What can be said of each chunk by looking at it, in terms that mean the same in every layout."""

from __future__ import annotations

import re
from bisect import bisect
from itertools import groupby

from kgplatform.ingest.labels import caption_label, entry_label, heading_label
from kgplatform.ingest.pdf.chunks import (
    BULLET,
    EQUATION_NUMBER,
    ITEM,
    KEYWORDS,
    Chunk,
    ends_sentence,
    is_below,
)
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.lines import Line
from kgplatform.ingest.pdf.spelling import RAISE
from kgplatform.ingest.pdf.surroundings import ALGORITHM, add_surroundings

Cues = set[str]
# No more space above the chunk than between the lines of a paragraph.
TIGHT = frozenset({"above=0", "above=1"})

ABSTRACT = re.compile(
    r"(?i)\W*(?:[01]\.?\s+)?(?:a ?b ?s ?t ?r ?a ?c ?t|s ?u ?m ?m ?a ?r ?y(?=\s*(?:[:.—–]|$)))(?-i:(?![a-z]))[\s.:—–|-]*"
)
THEOREM = re.compile(
    r"(?i)(?:theorem|lemma|proof|proposition|corollary|definition|remark|example|assumption|claim|fact"
    r"|observation|conjecture|hypothesis|problem|property|case|step)\s*(?:[.:(]|[A-Z]?\.?\d|of\b|$)"
)
AFFILIATION = re.compile(
    r"(?i)@|\b(?:univers|institut|departm|dept\b|laborat|labs?\b|researcher|track\b|school|college|facult|cent(?:er|re)\b|hospital"
    r"|academy|division|research\b|inc\b|ltd\b|corporation|polytech|e-?mail|correspond|contributed equally"
    r"|equal contribution|google|microsoft|deepmind|openai|usa\b|china\b|india\b|germany|france\b|canada)"
)
IMPRINT = re.compile(
    r"(?i)©|copyright|creative ?commons|licen[sc]e[de]?\b|all rights reserved|open[ -]access|\bis[sb]n\b|\bdoi\b"
    r"|\b(?:received|accepted|published|revised|submitted|available online)\b\W+(?:\w+\W+){0,3}\d{4}"
    r"|proceedings of|conference on|how to cite|cite this|citation:|permission to make|\bpreprint\b|under review"
    r"|\bedit(?:or|ed by)\b|reviewed by|\bvol(?:ume|\.)? ?\d|journal homepage|downloaded from"
)
_NAMES = {
    "references": r"(?:references?|bibliography|literature|works cited)(?: cited| and notes| list)?"
    r"|(?:supplementary|additional|appendix) references|notes and references",
    "opening": r"introduction|background|motivation",
    "section": r"(?:(?:materials?|patients|subjects) (?:and|&) )?method(?:s|ology)?|results?(?: and discussions?)?"
    r"|discussions?|conclusions?(?: and .*)?|related works?|experiment(?:s|al(?: \w+)?)|limitations|preliminaries"
    r"|statistical analys[ie]s|future work|evaluation|case reports?|(?:aims?|objectives?|purpose|findings)",
    "closing": r"acknowledge?ments?|funding.{0,20}|(?:conflicts? of|competing|declaration of.{0,12}) (?:financial )?interests?.{0,12}"
    r"|authors?['’s]* (?:contributions?|information|details)|abbreviations|disclosures?|ethic.{0,50}|consent.{0,20}"
    r"|data a(?:vailabi|ccessibi)lity.{0,12}|availability of data.{0,20}|publisher['’]s note|orcid",
    "appendix": r"appendi(?:x|ces)\b.{0,80}|supp(?:lementa\w+|orting) (?:materials?|information|data)|(?:\w+ paper )?checklist",
    "contents": r"(?:table of )?contents",
    "genre": r"(?:(?:original|research|review|short|brief|full|case|regular|mini|length) ?)*"
    r"(?:article|paper|research|review|report|communication|letter|note)s?|open access|article info|highlights",
}
_NAME = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _NAMES.items()))
_STEP = re.compile(
    r"\d{1,2}:\s|(?i:(?:end ?(?:for|while|if|function|procedure)|else|end)$)|(?:Require|Ensure):"
)
_TABLE_NOTE = re.compile(r"(?i:notes?|abbreviations?|sources?)\s*[:.]|[*∗†‡§]|\(?[Cc]ontinued")
_CONTENTS = re.compile(r"(?:\. ?){6}\s*\d+$|^(?:\d+|[A-Z])(?:\.\d+)*\.?\s[A-Z][a-z]{2}[^\t]+\t\d{1,3}$")
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_CITED = re.compile(
    r"\d[:(;] ?\d+[-–):]|\d[–-]\d+[.,]|\b(?:pp\.|In Proc|arXiv|doi|Press|Journal|Conference|pages)"
)
_AUTHOR = re.compile(
    r"[A-Z]\w+ (?:[A-Z]\.? )?[A-Z][\w-]+(?:,| and) [A-Z]|[^\W\d][\w'’-]+,? [A-Z]{1,3}[.,: ]|[A-Z]\.[ -]?(?:[A-Z]\.[ -]?)*[A-Z]\w+"
)
_PLAIN_WORD = re.compile(r"(?<!\S)[A-Za-z][a-z]{2,}(?![\w(])")
_DIGIT = re.compile(r"\d")
_RELATION = re.compile(r"[=≤≥<>≈∈∑∏∫←→¼]")
_PERSON = re.compile(r"(?:[A-ZÀ-ÞĀ-Ž][\w'’-]*\.? ?){1,3} (?:[a-z]{2,3} ){0,2}[A-ZÀ-ÞĀ-Ž][\w'’-]*\.?")
_ASIDE = re.compile(r"\S*@\S*|\([^()]*\)|^[Bb]y ")
_BETWEEN_NAMES = re.compile(r"\x02[^\x03]*\x03|[,;\t\u2003·•|&*∗†‡\d]|\band\b|\bAND\b")
_FUNCTION_WORDS = frozenset(
    ["the", "of", "in", "to", "is", "that", "we", "for", "with", "are", "was", "were", "by", "this", "as", "on", "be", "it", "which", "from"]
)


def name_of(text: str) -> str | None:
    """The kind of stock heading that `text` is, such as "references"."""
    if len(text) > 100:
        return None
    numbered = heading_label(text)
    words = numbered.rest if numbered and not text.lower().startswith("appendix") else text
    if words.count(" ") > len(words) / 3:  # Spaced out for emphasis.
        words = words.replace(" ", "")
    match = _NAME.fullmatch(words.lower().strip(" \t.:■|"))
    return match.lastgroup if match else None


def find_cues(chunks: list[Chunk], layout: Layout) -> list[Cues]:
    first_page = chunks[0].sheet.page
    all_cues = []
    for i, chunk in enumerate(chunks):
        cues = _typeface(chunk, layout) | _place(chunk, layout) | _wording(chunk)
        cues.add(f"above={_gap(chunks[i - 1], chunk, layout) if i else 'none'}")
        cues.add(f"below={_gap(chunk, chunks[i + 1], layout) if i + 1 < len(chunks) else 'none'}")
        if i and chunks[i - 1].style == chunk.style:
            cues.add("same style")
        if chunk.sheet.page <= first_page + 1:
            cues |= _front_wording(chunk)
        if _is_prose(chunk, cues):
            cues.add("prose")
        all_cues.append(cues)
    for _, on_sheet in groupby(zip(chunks, all_cues, strict=True), key=lambda pair: pair[0].sheet):
        add_surroundings(dict(on_sheet), layout)
    return all_cues


def _typeface(chunk: Chunk, layout: Layout) -> Cues:
    style, first = chunk.style, chunk.lines[0]
    ratio = chunk.size / max(layout.body.size, 1)
    cues = {f"size={bisect((0.72, 0.86, 0.96, 1.04, 1.15, 1.35, 1.7), ratio)}"}
    cues.add("small" if ratio < 0.96 else "large" if ratio > 1.04 else "body size")
    cues.add("body font" if style.face == layout.body.face else "other font")
    if chunk.math:
        cues.add(f"math={bisect((0.1, 0.25, 0.5), chunk.math)}")
    for name in ("bold", "italic", "monospaced", "coloured"):
        if getattr(style, name) and not getattr(layout.body, name):
            cues.add(name)
    capitals = chunk.text.isupper() and len(chunk.text) > 4
    if capitals:
        cues.add("capitals")
    if (layout.stands_out(style) and (chunk.uniform or style.bold) and not style.monospaced) or capitals:
        cues.add("stands out")
    elif not first.uniform and layout.stands_out(first.first_style):
        cues.add("lead-in")
    return cues


def _place(chunk: Chunk, layout: Layout) -> Cues:
    sheet, box, first = chunk.sheet, chunk.box, chunk.lines[0]
    left, right = layout.margins(max(chunk.lines, key=lambda line: line.x1 - line.x0))
    em = layout.body.size or 1
    before, after = (box[0] - left) / em, (right - box[2]) / em
    cues = {
        f"lines={bisect((2, 3, 4, 8), len(chunk.lines))}",
        f"indent={bisect((-2.5, -0.4, 0.4, 2.8, 6), before)}",
        f"y={bisect((0.1, 0.25, 0.5, 0.8, 0.9), box[1] / sheet.height)}",
    }
    if -2.5 < before < 3.8:
        cues.add("at margin")
    if after < 3.8:
        cues.add("reaches right")
    if before > 0.8 and abs(before - after) < 1.2:
        cues.add("centred")
    if len(chunk.lines) > 1 and chunk.lines[1].x0 - first.x0 > 0.4 * em:
        cues.add("hanging")
    if chunk.lines[-1].base < layout.top - 1.2 * em:
        cues.add("above text")
    elif first.base > layout.bottom + 1.2 * em:
        cues.add("below text")
    if sheet.to_page is not None:
        cues.add("turned")
    if (tabs := sum([line.text.count("\t") for line in chunk.lines])) > 0:
        cues.add("cells" if tabs > 1.4 * len(chunk.lines) else "gap")
    return cues


def _gap(above: Chunk, below: Chunk, layout: Layout) -> str:
    last, first = above.lines[-1], below.lines[0]
    if not is_below(last, first):
        return "break" if last.sheet is not first.sheet or last.base - first.base > 100 else "beside"
    extra = (first.base - last.base - layout.pitch(first)) / first.size
    return str(bisect((-0.3, 0.15, 0.7, 1.6, 4), extra))


def _wording(chunk: Chunk) -> Cues:
    text, first = chunk.text, chunk.lines[0]
    sample = text[:240]
    words = sample.split()
    plain = len(_PLAIN_WORD.findall(sample.lower() if text.isupper() else sample))
    opening = text[0]
    cues = {
        f"length={bisect((4, 12, 40, 90, 200, 500), len(text))}",
        f"plain={bisect((0.01, 0.25, 0.5), plain / len(words))}",
        f"digits={bisect((0.001, 0.06, 0.25), len(_DIGIT.findall(sample)) / len(sample))}",
        f"opens={'A' if opening.isupper() else 'a' if opening.islower() else '0' if opening.isdigit() else '-'}",
        f"ends={text[-1] if text[-1] in ':,?-;' else '.' if ends_sentence(chunk.lines[-1]) else 'other'}",
    }
    if plain > 0.35 * len(words):
        cues.add("wordy")
    if len(words) > 6:
        cues.add(
            f"function words={bisect((0.01, 0.1, 0.2), sum([w in _FUNCTION_WORDS for w in words]) / len(words))}"
        )
    if name := name_of(text):
        cues |= {f"name={name}", "named"}
    elif not first.uniform and (name := name_of(first.text[: first.lead])):
        cues.add(f"lead={name}")
    if (
        (numbered := heading_label(sample))
        and numbered.rest[:1].isalpha()
        and not numbered.rest[:2].islower()
    ):
        cues.add("numbered" if numbered.label[0].isdigit() or numbered.depth > 1 else "lettered")
        if numbered.depth > 1:
            cues.add("subnumbered")
        if numbered.label in ("1", "I", "1.0"):
            cues.add("first number")
    if caption := caption_label(sample):
        set_off = first.lead <= len(sample) - len(caption.rest) + 1 and first.first_style.bold
        sure = caption.punctuated or set_off or not caption.rest or caption.rest[0].isupper()
        cues.add("caption" if sure else "names float")
    if _YEAR.search(text):
        cues.add("year")
    for cue, found in (
        ("entry label", entry_label(sample)[0]),
        ("contents", (text[-1].isdigit() and _CONTENTS.search(chunk.lines[-1].text)) or name == "contents"),
        ("note mark", opening in "*∗†‡§¶⋆✉"),
        ("bullet", BULLET.match(text)),
        ("item", ITEM.match(text)),
        ("raised start", first.marked[0] == RAISE),
        ("theorem", THEOREM.match(text)),
        ("algorithm", ALGORITHM.match(text)),
        ("step", _STEP.match(text)),
        ("table note", _TABLE_NOTE.match(text)),
        ("author first", _AUTHOR.match(sample.lstrip("[(0123456789)]. \t"))),
        ("cited", plain and _CITED.search(text[-120:])),
        ("relation", _RELATION.search(sample)),
        ("equation number", any(map(_has_equation_number, chunk.lines[-8:]))),
        ("imprint", plain and len(text) < 900 and chunk.math < 0.1 and IMPRINT.search(sample)),
    ):
        if found:
            cues.add(cue)
    return cues


def _has_equation_number(line: Line) -> bool:
    match = line.text[-1] == ")" and EQUATION_NUMBER.search(line.text[-12:])
    return bool(match and (match[0][0] != " " or line.math > 0.15))


def _front_wording(chunk: Chunk) -> Cues:
    cues = set()
    if match := ABSTRACT.match(chunk.text):
        cues.add("abstract word" if "b" in match[0].lower() else "summary word")
        if match.end() == len(chunk.text):
            cues.add("word alone")
    if KEYWORDS.match(chunk.text):
        cues.add("keywords")
    if AFFILIATION.search(chunk.text[:160]):
        cues.add("affiliation")
    first = chunk.lines[0]
    pieces = [
        p for piece in _BETWEEN_NAMES.split(_ASIDE.sub(",", first.marked)) if len(p := piece.strip()) > 3
    ]
    people = sum(bool(_PERSON.fullmatch(piece)) and not AFFILIATION.search(piece) for piece in pieces)
    in_capitals = people and pieces[0].isupper() and not first.text.isupper() and _PERSON.fullmatch(pieces[0])
    if in_capitals or (people and people >= 0.6 * len(pieces)):
        cues |= {"people", f"people={min(people, 3)}"}
        cues.discard("affiliation")
    if RAISE in first.marked[1:]:
        cues.add("has superscript")
    return cues


def _is_prose(chunk: Chunk, cues: Cues) -> bool:
    """Running text in the body's size."""
    if "body size" not in cues or not cues.isdisjoint(("cells", "caption", "monospaced")):
        return False
    if (
        len(chunk.lines) > 2
        and "wordy" in cues
        and "gap" not in cues
        and len(chunk.text) > 30 * len(chunk.lines)
    ):
        return True
    return (
        "at margin" in cues
        and "reaches right" in cues
        and "plain=0" not in cues
        and "equation number" not in cues
    )
