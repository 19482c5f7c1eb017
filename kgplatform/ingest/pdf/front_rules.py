"""The first guess at title, authors and abstract."""

from __future__ import annotations

from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import TIGHT, Cues
from kgplatform.ingest.pdf.geometry import x_overlap

_CLOSE = {*TIGHT, "above=2"}
_PARTS = {"name=section", "lead=section"}


def mark_front(chunks: list[Chunk], cues: list[Cues], roles: list[Role]) -> int:
    """Set the roles of the front matter, and return where the body begins."""
    page = chunks[0].sheet.page
    end = sum(chunk.sheet.page <= page + 2 for chunk in chunks[:250])
    # A thesis has a title page, a declaration and thanks before its abstract.
    word = next((i for i, own in enumerate(cues) if "abstract word" in own), 0)
    if not any("first number" in cues[i] and roles[i] == Role.HEADING for i in range(word)):
        end = max(end, sum(chunk.sheet.page <= chunks[word].sheet.page + 1 for chunk in chunks[: word + 100]))
    for i in range(word if chunks[word].sheet.page == page + 1 else 0):
        if chunks[i].sheet.page > page and any("people" in own for own in cues[i + 1 : min(i + 3, word)]):
            cues[i].add("heads a paper")
    title = _title(chunks, cues)
    rest = range(title.stop, end)
    opening = _opening_heading(chunks, cues, roles, rest)
    abstract = _abstract(
        chunks, cues, roles, range(title.stop, end if opening is None else opening), opening is not None
    )
    start = opening
    if start is None:
        after = range(abstract[-1] + 1 if abstract else title.stop, end)
        start = next((i for i in after if _opens_body(chunks, cues, roles, i)), after.start)
    for i in range(start):
        # An introduction needs no heading.
        if abstract and i > abstract[-1] and roles[i] == Role.PARAGRAPH and _is_body_text(chunks[i], cues[i]):
            continue
        if roles[i] != Role.CAPTION and not (roles[i] == Role.FLOAT and "in graphic" in cues[i]):
            roles[i] = Role.OTHER
    people = [
        i
        for i in range(title.stop, start)
        if "people" in cues[i] and not cues[i] & {"named", "imprint", "keywords"}
    ]
    people = [i for i in people if i not in abstract and chunks[i].box[3] > chunks[title.start].box[1]]
    authors = [
        i for i in people if chunks[i].lines[0].first_style.is_like(chunks[people[0]].lines[0].first_style)
    ]
    # Where nothing looks like a list of people, what follows the title is the best bet.
    after_title = [i for i in range(title.stop, start) if i not in abstract and "named" not in cues[i]][:1]
    authors = authors or [i for i in after_title if "opens with person" in cues[i]]
    for role, places in (Role.TITLE, title), (Role.AUTHORS, authors), (Role.ABSTRACT, abstract):
        for i in places:
            roles[i] = role
    return start


def title_score(chunks: list[Chunk], cues: list[Cues], i: int) -> float:
    """Type size, discounted for what a masthead or a heading would show and raised if names follow."""
    chunk, own = chunks[i], cues[i]
    words, height = len(chunk.text.split()), chunk.box[1] / chunk.sheet.height
    score = chunk.size * (1.08 if "bold" in own else 1) * (0.45 if words < 2 else 0.75 if words < 4 else 1)
    if any(following & {"people=2", "people=3"} for following in cues[i + 1 : i + 3]):
        score *= 1.4
    elif any("people" in following for following in cues[i + 1 : i + 4]):
        score *= 1.2
    # The first page may be a library's or a journal's cover sheet.
    if chunk.sheet.page > chunks[0].sheet.page:
        score *= 0.75 if "heads a paper" in own else 0.01
    if "stated title" in own:
        score *= 1.8
    if words > 50 or own & {"named", "word alone", "plain=0", "caption"}:
        score *= 0.4
    if "imprint" in own or "journal" in chunk.text.lower():
        score *= 0.6
    return score * (0.8 if height < 0.05 else 1 - 0.4 * height)


def _title(chunks: list[Chunk], cues: list[Cues]) -> range:
    count = sum(chunk.sheet.page <= chunks[0].sheet.page + 1 for chunk in chunks[:250])
    first = last = max(range(count), key=lambda i: title_score(chunks, cues, i))
    style = chunks[first].style
    while (
        first and chunks[first - 1].style == style and cues[first] & _CLOSE and "named" not in cues[first - 1]
    ):
        first -= 1
    while last + 1 < count and cues[last + 1] & _CLOSE:
        subtitle = "ends=:" in cues[last] and chunks[last + 1].size > 0.75 * chunks[last].size
        if chunks[last + 1].style != style and not subtitle:
            break
        if cues[last + 1] & {"people=2", "people=3", "named", "word alone", "prose"}:
            break
        last += 1
    return range(first, last + 1)


def _opening_heading(chunks: list[Chunk], cues: list[Cues], roles: list[Role], span: range) -> int | None:
    """The heading of the introduction or of section 1."""
    word = next((i for i in span if "abstract word" in cues[i]), None)
    for i in span:
        if roles[i] != Role.HEADING or cues[i] & {
            "keywords",
            "affiliation",
            "has superscript",
            "raised start",
        }:
            continue
        if word is not None and i < word and chunks[word].sheet.page <= chunks[i].sheet.page:
            continue
        # The parts of a structured abstract have the names of sections, but the next follows at once.
        structured = (
            word is not None and 0 < i - word < 3 and any(own & _PARTS for own in cues[i + 1 : i + 4])
        )
        if "abstract word" in cues[i]:
            continue
        if "first number" in cues[i] or ("name=opening" in cues[i] and not structured):
            earlier = (
                j
                for j in range(span.start, i)
                if roles[j] == Role.HEADING and chunks[j].style == chunks[i].style
            )
            sections = (
                j for j in earlier if not cues[j] & {"people", "abstract word", "summary word", "keywords"}
            )
            return next(sections, i) if word is None else i
    return None


def _opens_body(chunks: list[Chunk], cues: list[Cues], roles: list[Role], i: int) -> bool:
    if cues[i] & {"keywords", "affiliation", "people", "imprint", "raised start"}:
        return False
    if roles[i] == Role.HEADING:
        return (
            i + 1 < len(roles)
            and roles[i + 1] in (Role.HEADING, Role.PARAGRAPH)
            and "keywords" not in cues[i + 1]
        )
    return _is_body_text(chunks[i], cues[i])


def _is_body_text(chunk: Chunk, cues: Cues) -> bool:
    listing = cues & {"keywords", "affiliation", "people", "imprint", "function words=0", "raised start"}
    return {"prose", "body font"} <= cues and len(chunk.text) > 150 and not listing


def _abstract(
    chunks: list[Chunk], cues: list[Cues], roles: list[Role], span: range, bounded: bool
) -> list[int]:
    """`bounded` says that the body begins right after `span`."""
    words = {"abstract word", "summary word"} if bounded else {"abstract word"}
    word = next((i for i in span if cues[i] & words), None)
    if word is None:
        first = _unannounced(chunks, cues, roles, span, bounded)
    else:
        under = (i for i in range(word, span.stop) if x_overlap(chunks[i].box, chunks[word].box) > -150)
        sentences = (i for i in under if len(chunks[i].text) > _least_length(cues[i]))
        first = next((i for i in sentences if "keywords" not in cues[i]), None)
    if first is None:
        return []
    found = (
        [first]
        if word is None
        else sorted({word, first, *(i for i in range(word, first) if "named" in cues[i])})
    )
    for i in range(first + 1, span.stop):
        chunk, own, model = chunks[i], cues[i], chunks[first]
        below = chunk.sheet is model.sheet and x_overlap(chunk.box, model.box) > 0
        if below and (
            "keywords" in own
            or (roles[i] == Role.HEADING and (not own & _PARTS or chunk.size > model.size + 2))
        ):
            break
        if (
            abs(chunk.size - model.size) > 0.3
            or own & {"caption", "keywords"}
            or ("imprint" in own and not own & TIGHT)
        ):
            continue
        same_type = chunk.style.face == model.style.face
        follows = found[-1] == i - 1 and bool(own & {*_CLOSE, "above=3", "above=break"})
        # In the body's own type, only a later heading or a narrower measure shows where the abstract ends.
        distinct = (
            bounded or not {"body size", "body font"} <= own or "indent=2" not in own or "lead-in" in own
        )
        if (follows and (own & _PARTS or own & {"lead-in", "above=1"} or (same_type and distinct))) or (
            same_type
            and distinct
            and len(chunk.text) > 100
            and ("opens=a" in own or "ends=." not in cues[found[-1]] or own & _PARTS)
        ):
            found.append(i)
    return found


def _least_length(cues: Cues) -> int:
    """A thesis repeats its title and author between the word "Abstract" and the abstract."""
    return 20 if "ends=." in cues else 250 if cues & {"centred", "capitals"} else 40


def _unannounced(
    chunks: list[Chunk], cues: list[Cues], roles: list[Role], span: range, bounded: bool
) -> int | None:
    """The first passage of sentences that is not small print, a side bar or the opening of a section."""
    passages: list[int] = []
    for i in span:
        chunk, own = chunks[i], cues[i]
        if chunk.sheet.page > chunks[span.start - 1].sheet.page + (not passages and bounded) or (
            roles[i] == Role.HEADING and _opens_body(chunks, cues, roles, i)
        ):
            break
        listing = (
            own & {"people", "raised start", "imprint", "caption", "keywords", "size=0"}
            or {"affiliation", "function words=0"} <= own
        )
        if (
            len(chunk.text) > 120
            and "wordy" in own
            and not listing
            and ("affiliation" not in own or "ends=." in own)
        ):
            passages.append(i)
    weights = {i: len(chunks[i].text) ** 0.5 * chunks[i].size ** 2 for i in passages}
    first = next((i for i in passages if weights[i] > 0.45 * max(weights.values())), None)
    if first is None or bounded or len(passages) < 3:
        return first
    widths = [chunks[i].box[2] - chunks[i].box[0] for i in (first, passages[-1])]
    like_body = {"body size", "body font", "indent=2"} <= cues[first] and widths[1] > 0.9 * widths[0]
    return None if like_body else first
