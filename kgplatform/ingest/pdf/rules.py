"""A first guess at each chunk's role. The CRF takes it as one more feature and corrects it."""

from __future__ import annotations

from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import Cues
from kgplatform.ingest.pdf.fonts import Style

_TIGHT = {"above=0", "above=1"}
_LONGEST_HEADING = 170


def guess_roles(chunks: list[Chunk], cues: list[Cues]) -> tuple[list[Role], list[str]]:
    """The role of each chunk, and its zone: "front", "body", "references" or "back"."""
    roles: list[Role] = []
    for i, chunk in enumerate(chunks):
        roles.append(_body_role(chunk, cues[i], roles[-1] if roles else Role.OTHER))
    _mark_headings(chunks, cues, roles)
    start = _mark_front(chunks, cues, roles)
    zones = ["front"] * start + ["body"] * (len(chunks) - start)
    _mark_references(chunks, cues, roles, zones)
    return roles, zones


def _body_role(chunk: Chunk, cues: Cues, previous: Role) -> Role:
    tight = not _TIGHT.isdisjoint(cues)
    if "caption" in cues or (previous == Role.CAPTION and tight and _goes_on(cues)):
        return Role.CAPTION
    if "in algorithm" in cues or ("algorithm" in cues and ("stands out" in cues or "lead-in" in cues)):
        return Role.FLOAT
    if (
        "ruled" in cues
        and previous in (Role.CAPTION, Role.FLOAT)
        and ("prose" not in cues or "under rule" in cues)
    ):
        return Role.FLOAT
    if "prose" in cues and not (previous == Role.FLOAT and tight and len(chunk.lines) < 3):
        return Role.PARAGRAPH
    if "in graphic" in cues and "math=3" not in cues and "equation number" not in cues:
        return Role.FLOAT
    after_text = previous in (Role.PARAGRAPH, Role.FORMULA)
    mathematical = chunk.math > 0.1 or "relation" in cues
    if "equation number" in cues and (mathematical or previous == Role.FORMULA or "plain=0" in cues):
        return Role.FORMULA
    if "body size" in cues and "cells" not in cues:
        if "at margin" in cues and "plain=0" not in cues and ("wordy" in cues or "indent=2" in cues):
            return Role.FLOAT if previous == Role.FLOAT and tight else Role.PARAGRAPH
        if after_text and tight and previous != Role.FORMULA and "at margin" in cues:
            return Role.PARAGRAPH
    if (
        after_text
        and cues.isdisjoint(("above=5", "ruled", "size=0"))
        and ("above=break" not in cues or "body size" in cues)
    ):
        if mathematical and "wordy" not in cues:
            return Role.FORMULA
        if previous == Role.FORMULA and "above=break" not in cues and len(chunk.text) < 60:
            return Role.FORMULA
        if "body size" in cues and "cells" not in cues and "wordy" in cues and "above=break" not in cues:
            return Role.PARAGRAPH
    if chunk.math > 0.25 and "body size" in cues and previous != Role.FLOAT:
        return Role.FORMULA
    if "small" in cues and "wordy" in cues and "at margin" in cues and "cells" not in cues:
        if ("raised start" in cues or "imprint" in cues) and not (
            previous == Role.FLOAT and "y=4" not in cues
        ):
            return Role.OTHER
        if previous == Role.OTHER and tight:
            return Role.OTHER
        if previous not in (Role.FLOAT, Role.CAPTION) and len(chunk.lines) > 1 and "reaches right" in cues:
            return Role.PARAGRAPH
    return Role.FLOAT


def _goes_on(cues: Cues) -> bool:
    """Whether a chunk right under a caption reads as more of it."""
    return "cells" not in cues and "gap" not in cues and "under rule" not in cues and "wordy" in cues


def _mark_headings(chunks: list[Chunk], cues: list[Cues], roles: list[Role]) -> None:
    candidates = [
        i
        for i, chunk in enumerate(chunks)
        if roles[i] != Role.CAPTION and len(chunk.text) < _LONGEST_HEADING and _may_head(chunk, cues[i])
    ]
    leads_text = set()
    for i in reversed(candidates):
        if i + 1 < len(chunks) and "below=5" not in cues[i] and "below=beside" not in cues[i]:
            if i + 1 in leads_text or "prose" in cues[i + 1] or "bullet" in cues[i + 1]:
                leads_text.add(i)
    votes: dict[Style, list[bool]] = {}
    for i in candidates:
        votes.setdefault(chunks[i].style, []).append(i in leads_text)
    for i in candidates:
        own, vote = cues[i], votes[chunks[i].style]
        trusted = sum(vote) >= 2 and sum(vote) >= 0.5 * len(vote)
        own.add(f"style heads={min(sum(vote), 3)},{trusted}")
        if i in leads_text:
            own.add("leads text")
        marked = "numbered" in own or "named" in own or "lettered" in own
        spaced = _TIGHT.isdisjoint(own) or roles[i - 1] == Role.HEADING or "bold" in own
        if "name=references" in own and "in graphic" not in own and (trusted or "small" not in own):
            roles[i] = Role.HEADING
        elif "ends=." in own and not ("bold" in own and trusted):
            continue
        elif (i in leads_text and spaced) or (trusted and marked and "in graphic" not in own):
            roles[i] = Role.HEADING


def _may_head(chunk: Chunk, cues: Cues) -> bool:
    if not cues.isdisjoint(
        ("cells", "algorithm", "in algorithm", "bullet", "size=0", "equation number", "ends=,", "name=genre")
    ):
        return False
    if (
        ("theorem" in cues and "large" not in cues)
        or chunk.math > 0.5
        or sum(map(str.isalpha, chunk.text)) < 3
    ):
        return False
    if "opens=a" in cues and not (chunk.text[:4].lower() != chunk.text[:4] or "bold" in cues):
        return False
    plain_but_marked = ("named" in cues or "subnumbered" in cues) and "ends=." not in cues
    return len(chunk.lines) <= 3 and ("stands out" in cues or plain_but_marked)


def _mark_front(chunks: list[Chunk], cues: list[Cues], roles: list[Role]) -> int:
    """Mark title, authors and abstract, and return where the body begins."""
    page = chunks[0].sheet.page
    opening = [i for i, chunk in enumerate(chunks[:200]) if chunk.sheet.page <= page + 1]
    titles = [i for i in opening if chunks[i].sheet.page == page and "caption" not in cues[i]] or [0]
    title = max(titles, key=lambda i: title_score(chunks, cues, i))
    word = next((i for i in opening if "abstract word" in cues[i]), None)
    start = _body_start(chunks, cues, roles, range(max(title, word or 0) + 1, len(opening)), word is not None)
    abstract = _abstract(chunks, cues, word, range(title + 1, start))
    for i in range(start):
        if roles[i] != Role.CAPTION and not (roles[i] == Role.FLOAT and "in graphic" in cues[i]):
            roles[i] = Role.OTHER
    for i in abstract:
        roles[i] = Role.ABSTRACT
    end = title
    while end < start and (
        end == title or (chunks[end].style == chunks[title].style and "people=2" not in cues[end])
    ):
        if end > title and not cues[end] & {"above=0", "above=1", "above=2"}:
            break
        roles[end] = Role.TITLE
        end += 1
    people = [
        i for i in range(end, min([start, *abstract[:1]])) if "people" in cues[i] and "named" not in cues[i]
    ]
    for i in people:
        if chunks[i].style == chunks[people[0]].style:
            roles[i] = Role.AUTHORS
    return start


def title_score(chunks: list[Chunk], cues: list[Cues], i: int) -> float:
    chunk, own = chunks[i], cues[i]
    words = len(chunk.text.split())
    score = chunk.size * (1.08 if "bold" in own else 1) * (0.45 if words < 2 else 0.75 if words < 4 else 1)
    if any("people" in following for following in cues[i + 1 : i + 4]):
        score *= 1.25
    if words > 45 or "named" in own or "abstract word" in own or "plain=0" in own:
        score *= 0.5
    if "imprint" in own or "journal" in chunk.text.lower():
        score *= 0.6
    return score * (1 - 0.4 * chunk.box[1] / chunk.sheet.height)


def _body_start(
    chunks: list[Chunk], cues: list[Cues], roles: list[Role], span: range, in_abstract: bool
) -> int:
    headings = [i for i in span if roles[i] == Role.HEADING and not cues[i] & {"keywords", "affiliation"}]
    for i in headings:
        # The parts of a structured abstract have the names of sections, but the methods follow at once.
        soon = any(own & {"name=section", "lead=section"} for own in cues[i + 1 : i + 3])
        if ("name=opening" in cues[i] or "numbered" in cues[i]) and not (
            in_abstract and soon and "numbered" not in cues[i]
        ):
            earlier = [
                j for j in headings if j < i and chunks[j].style == chunks[i].style and not in_abstract
            ]
            return next((j for j in earlier if not cues[j] & {"people", "abstract word"}), i)
    for i in span:
        if "prose" in cues[i] and "body font" in cues[i] and len(chunks[i].text) > 200:
            if (
                not (in_abstract and i == span[0] and "word alone" in cues[i - 1])
                and "affiliation" not in cues[i]
            ):
                return i - 1 if i - 1 in headings else i
    return span.start


def _abstract(chunks: list[Chunk], cues: list[Cues], word: int | None, span: range) -> list[int]:
    def is_text(i: int) -> bool:
        return (
            len(chunks[i].text) > 150
            and "wordy" in cues[i]
            and not cues[i] & {"function words=0", "imprint", "caption"}
        )

    if word is None:
        texts = [i for i in span if is_text(i) and not cues[i] & {"people", "raised start"}]
        if not texts:
            return []
        first = max(texts, key=lambda i: len(chunks[i].text) * chunks[i].size ** 2)
        while first - 1 in texts and chunks[first - 1].style == chunks[first].style:
            first -= 1
        found = [first]
    else:
        first = next((i for i in range(word, span.stop) if is_text(i)), word)
        found = [
            i
            for i in range(word, first + 1)
            if i in (word, first) or chunks[i].style.size == chunks[first].style.size
        ]
    for i in range(first + 1, span.stop):
        if "keywords" in cues[i] and x_aligned(chunks[i], chunks[first]):
            break
        if (
            abs(chunks[i].size - chunks[first].size) < 0.3
            and not cues[i] & {"imprint", "caption", "keywords", "in graphic"} - cues[first]
        ):
            if i - 1 in found or is_text(i):
                found.append(i)
    return found


def x_aligned(a: Chunk, b: Chunk) -> bool:
    return abs(a.box[0] - b.box[0]) < 30


def _mark_references(chunks: list[Chunk], cues: list[Cues], roles: list[Role], zones: list[str]) -> None:
    def is_entry(i: int) -> bool:
        return len(cues[i] & {"year", "cited", "author first", "entry label", "hanging"}) >= 3

    named = any(
        "name=references" in own and role == Role.HEADING for own, role in zip(cues, roles, strict=True)
    )
    zone, size = "body", 0.0
    for i, own in enumerate(cues):
        if zones[i] == "front":
            continue
        entries_follow = (
            sum(map(is_entry, range(i + 1, min(i + 7, len(chunks)))))
            if zone == "references" or is_entry(i) or "name=references" in own
            else 0
        )
        if "name=references" in own and (roles[i] == Role.HEADING or (entries_follow > 1 and not named)):
            zone, size, roles[i] = "references", 0.0, Role.HEADING
        elif zone != "references":
            resumes = zone == "back" and abs(chunks[i].size - size) < 0.3
            if (
                is_entry(i)
                and entries_follow >= 4
                and "cells" not in own
                and (resumes or (not named and 2 * i > len(chunks)))
            ):
                zone, size, roles[i] = "references", chunks[i].size, Role.REFERENCE
        elif roles[i] != Role.CAPTION or is_entry(i):
            if not size and ("year" in own or "entry label" in own):
                size = chunks[i].size
            heads = (
                "stands out" in own
                and not own & {"year", "ends=."}
                and ("bold" in own or "large" in own or "named" in own)
            )
            fits = abs(chunks[i].size - size) < 0.07 * size or not size
            if (
                (heads or roles[i] == Role.HEADING)
                and (entries_follow < 2 or "named" in own)
                and "in graphic" not in own
                and _TIGHT.isdisjoint(own)
            ):
                zone = "back"
            elif fits and "cells" not in own and "in graphic" not in own:
                if (
                    entries_follow
                    or own & {"year", "cited", "entry label", "hanging"}
                    or not _TIGHT.isdisjoint(own)
                ):
                    roles[i] = Role.REFERENCE
            elif roles[i] != Role.FLOAT:
                roles[i] = Role.OTHER
        zones[i] = zone
