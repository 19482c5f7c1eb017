"""Cues from a chunk's words."""

from __future__ import annotations

import re
from bisect import bisect

from kgplatform.ingest.labels import caption_label, entry_label, heading_label
from kgplatform.ingest.pdf.characters import RAISE
from kgplatform.ingest.pdf.chunks import Chunk, ends_sentence
from kgplatform.ingest.pdf.lines import Line
from kgplatform.ingest.pdf.phrases import (
    ABSTRACT,
    AFFILIATION,
    ALGORITHM,
    BULLET,
    CONTINUED,
    DEGREE,
    EQUATION_NUMBER,
    IMPRINT,
    ITEM,
    KEYWORDS,
    THEOREM,
    name_of,
)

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
    r"[A-Z]\w+ (?:[A-Z]\.? )?[A-Z][\w-]+(?:,| and) [A-Z]|[^\W\d][\w'’-]+,? [A-Z]{1,3}[.,: ]"
    r"|[A-Z]\.[ -]?(?:[A-Z]\.[ -]?)*[A-Z]\w+"
)
_PLAIN_WORD = re.compile(r"(?<!\S)[A-Za-z][a-z]{2,}(?![\w(])")
_DIGIT = re.compile(r"\d")
_RELATION = re.compile(r"[=≤≥<>≈∈∑∏∫←→¼]")
_PERSON = re.compile(r"(?:[A-ZÀ-ÞĀ-Ž][\w'’-]*\.? ?){1,3} (?:[a-z]{2,3} ){0,2}[A-ZÀ-ÞĀ-Ž][\w'’-]*\.?")
_ASIDE = re.compile(r"\S*@\S*|\([^()]*\)|^[Bb]y ")
_BETWEEN_NAMES = re.compile(r"\x02[^\x03]*\x03|[,;\t\u2003·•|&*∗†‡\d]|\band\b|\bAND\b")
_FUNCTION_WORDS = re.compile(
    r" (?:the|of|in|to|is|that|we|for|with|are|was|were|by|this|as|on|be|it|which|from)(?= )"
)


def wording_cues(chunk: Chunk) -> set[str]:
    text, first = chunk.text, chunk.lines[0]
    sample = text[:240]
    words = sample.split()
    plain = len(_PLAIN_WORD.findall(sample.lower() if text.isupper() else sample))
    opening = text[0]
    case = "A" if opening.isupper() else "a" if opening.islower() else "0" if opening.isdigit() else "-"
    cues = {
        f"length={bisect((4, 12, 40, 90, 200, 500), len(text))}",
        f"plain={bisect((0.01, 0.25, 0.5), plain / len(words))}",
        f"digits={bisect((0.001, 0.06, 0.25), len(_DIGIT.findall(sample)) / len(sample))}",
        f"opens={case}",
        f"ends={text[-1] if text[-1] in ':,?-;' else '.' if ends_sentence(chunk.lines[-1]) else 'other'}",
    }
    if plain > 0.35 * len(words):
        cues.add("wordy")
    if len(words) > 6:
        share = len(_FUNCTION_WORDS.findall(sample)) / len(words)
        cues.add(f"function words={bisect((0.01, 0.1, 0.2), share)}")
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
        cues.add("caption" if sure or CONTINUED.match(caption.rest) else "names float")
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
        ("address", "http" in text or "www." in text),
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


def front_cues(chunk: Chunk) -> set[str]:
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
        p
        for piece in _BETWEEN_NAMES.split(_ASIDE.sub(",", first.marked))
        if len(p := piece.strip()) > 3 and not DEGREE.fullmatch(p)
    ]
    people = sum(bool(_PERSON.fullmatch(piece)) and not AFFILIATION.search(piece) for piece in pieces)
    in_capitals = people and pieces[0].isupper() and not first.text.isupper() and _PERSON.fullmatch(pieces[0])
    if in_capitals or (people and people >= 0.6 * len(pieces)):
        cues |= {"people", f"people={min(people, 3)}"}
        cues.discard("affiliation")
    if pieces and _PERSON.fullmatch(pieces[0]) and not AFFILIATION.search(pieces[0]):
        cues.add("opens with person")
    if RAISE in first.marked[1:]:
        cues.add("has superscript")
    return cues
