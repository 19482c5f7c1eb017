"""One paper's concepts: its mentions collapsed by coreference, spelling and acronyms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from kgplatform.document import Document, Kind
from kgplatform.ingest.concepts import names
from kgplatform.ingest.concepts.acronyms import find_acronyms, initials, is_acronym, spelled_by
from kgplatform.ingest.concepts.annotation import GENERIC, Annotation, Span
from kgplatform.ingest.concepts.lists import split_lists
from kgplatform.ingest.concepts.words import SplitText, split_text
from kgplatform.subgraph import Concept, ConceptGraph, ConceptRelation

_LONGEST_NAME = 200
_LONGEST_SENTENCE = 1000
# Where a paper has no abstract, its opening paragraphs stand in, up to about this many characters.
_OPENING = 1000
_BRACKETED = re.compile(r"(.+?) ?\(([^()]+)\)(.*)")


class Source(NamedTuple):
    """A passage, and its index in `Document.blocks`: None for the title and abstract."""

    split: SplitText
    block: int | None


class Evidence(Struct, frozen=True):
    sentence: str
    confidence: float
    block: int | None


class PaperMention(Evidence, frozen=True):
    text: str


class PaperConcept(Struct, frozen=True):
    name: str
    type: str
    # Equal keys are one concept, in any paper unless the type is Generic.
    key: str
    # Its acronym, if it has one, and whether the paper says what that stands for.
    acronym: str | None
    is_defined: bool
    mentions: tuple[PaperMention, ...]


class PaperRelation(Evidence, frozen=True):
    # Indices into `PaperConcepts.concepts`.
    head: int
    tail: int
    type: str


class PaperConcepts(Struct, frozen=True):
    concepts: tuple[PaperConcept, ...]
    relations: tuple[PaperRelation, ...]

    def graph(self) -> ConceptGraph:
        edges = dict.fromkeys(ConceptRelation(r.head, r.tail, r.type) for r in self.relations)
        return ConceptGraph(tuple(Concept(c.name, c.type) for c in self.concepts), tuple(edges))


class _Found(NamedTuple):
    name: str
    key: str
    type: str
    mention: PaperMention


def sources(document: Document, whole_text: bool) -> list[Source]:
    """The title and abstract, then for the whole text each paragraph and caption."""
    prose = {i: b.text for i, b in enumerate(document.blocks) if b.kind in (Kind.PARAGRAPH, Kind.CAPTION)}
    head = [document.title or "", document.abstract or ""]
    for index in [] if document.abstract else list(prose):
        if sum(map(len, head)) < _OPENING and document.blocks[index].kind is Kind.PARAGRAPH:
            head.append(prose.pop(index))
    body = [Source(split_text(text), index) for index, text in prose.items()] if whole_text else []
    return [Source(split_text("\n\n".join(head)), None), *body]


def paper_acronyms(document: Document) -> dict[str, str]:
    """From the whole text, which often spells out what the abstract does not."""
    prose = (block.text for block in document.blocks if block.kind is Kind.PARAGRAPH)
    return find_acronyms([document.abstract or "", document.title or "", *prose])


def collapse(passages: Sequence[tuple[Source, Annotation]], acronyms: Mapping[str, str]) -> PaperConcepts:
    passages = [(source, split_lists(source.split.passage.words, marked)) for source, marked in passages]
    found = {
        (number, span): mention
        for number, (source, annotation) in enumerate(passages)
        for span, mention in _mentions(source, annotation, acronyms)
    }
    # A name joins one concept, the first that claims it, so a wrong link cannot chain two others.
    leaders = _unannounced_acronyms(list(found.values()), acronyms)
    keys = {}
    for number, (_, annotation) in enumerate(passages):
        for cluster in annotation.clusters:
            members = {place: found[place] for span in cluster if (place := (number, span)) in found}
            if not members:
                continue
            longest = _longest(list(members.values()))
            leader = leaders.setdefault(longest.key, longest.key)
            for place, member in members.items():
                keys[place] = leader if member.type == GENERIC else leaders.setdefault(member.key, leader)

    groups: dict[str, list[_Found]] = {}
    for place, mention in found.items():
        key = keys.setdefault(place, leaders.get(mention.key, mention.key))
        groups.setdefault(key, []).append(mention)
    indices = {key: index for index, key in enumerate(groups)}
    defined = {names.name_key(meaning, acronyms): acronym for acronym, meaning in acronyms.items()}

    relations = {}
    for number, (source, annotation) in enumerate(passages):
        for head, tail, kind, confidence in sorted(annotation.relations, key=lambda r: r.confidence):
            if (number, head) in keys and (number, tail) in keys and keys[number, head] != keys[number, tail]:
                ends = indices[keys[number, head]], indices[keys[number, tail]]
                sentence = _sentence(source.split, head)
                relation = PaperRelation(sentence, round(confidence, 3), source.block, *ends, kind)
                relations[ends, kind, number, sentence] = relation
    concepts = tuple(_concept(key, group, defined.get(key)) for key, group in groups.items())
    return PaperConcepts(concepts, tuple(sorted(relations.values(), key=lambda r: (r.head, r.tail, r.type))))


def _mentions(
    source: Source, annotation: Annotation, acronyms: Mapping[str, str]
) -> Iterator[tuple[Span, _Found]]:
    split = source.split
    for span, kind, confidence in annotation.mentions:
        text = split.text[split.word_spans[span[0]][0] : split.word_spans[span[1]][1]]
        if len(text) > _LONGEST_NAME or "://" in text:
            continue
        name = names.without_kind(_without_acronym(names.tidy_name(text)))
        if not (key := names.name_key(name, acronyms)):
            continue
        if kind == GENERIC or names.is_generic(name):
            # No name has a space in its key, so a generic word never meets one.
            kind, key = GENERIC, f" {key}"
        mention = PaperMention(_sentence(split, span), round(confidence, 3), source.block, text)
        yield span, _Found(name, key, kind, mention)


def _without_acronym(name: str) -> str:
    """SciERC's spans hold the definition: "graph neural networks (GNNs)"."""
    if parts := _BRACKETED.fullmatch(name):
        before, inside, after = parts.groups()
        if is_acronym(before) and spelled_by(before, inside):
            return inside + after
        if is_acronym(inside) and name[len(before)] == " ":
            return before + after
    return name


def _unannounced_acronyms(found: Sequence[_Found], defined: Mapping[str, str]) -> dict[str, str]:
    """The keys of acronyms that stand beside the one name with their initials, and that name's key."""
    meanings: dict[str, set[str]] = {}
    for mention in found:
        if mention.type != GENERIC:
            meanings.setdefault(initials(mention.name), set()).add(mention.key)
    leaders = {}
    for mention in found:
        acronym = names.acronym_form(mention.name)
        if is_acronym(acronym) and acronym not in defined and len(meanings.get(acronym, ())) == 1:
            [key] = meanings[acronym]
            leaders[mention.key] = leaders[key] = key
    return leaders


def _longest(group: Sequence[_Found]) -> _Found:
    """ "Our method" and "an efficient approach" do not outrank a name, however short that is."""
    named = [mention for mention in group if mention.type != GENERIC] or group
    if any(names.is_proper(mention.name) and " " not in mention.name for mention in named):
        named = [m for m in named if m.name != m.name.lower() or not names.is_description(m.name)]
    # Of two spellings, the one that is not in a title's capitals.
    return max(named, key=lambda mention: (len(mention.name), mention.name))


def _concept(key: str, group: Sequence[_Found], defined_acronym: str | None) -> PaperConcept:
    votes: Counter[str] = Counter(mention.type for mention in group if mention.type != GENERIC)
    kind = max(votes, key=votes.__getitem__, default=GENERIC)
    name = _longest([mention for mention in group if mention.key == key] or group).name
    bare = names.acronym_form(name) if kind != GENERIC and is_acronym(name) else None
    mentions = tuple(found.mention for found in group)
    return PaperConcept(name, kind, key.strip(), defined_acronym or bare, bool(defined_acronym), mentions)


def _sentence(split: SplitText, span: Span) -> str:
    """Of an endless sentence, the part around the span."""
    start, end = split.sentence_spans[split.passage.sentence_of[span[0]]]
    start = max(start, min(split.word_spans[span[0]][0] - _LONGEST_SENTENCE // 2, end - _LONGEST_SENTENCE))
    return split.text[start : min(end, start + _LONGEST_SENTENCE)]
