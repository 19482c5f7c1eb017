"""The tokens of a reference string and what the CRF sees of each.

Whatever depends on a word alone is computed once and cached, since bibliographies repeat themselves.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

# Where a space was lost: "2010;12:34", "networks.Nature", "(2022)Title".
_JOINT = re.compile(
    r"(?<=[,;?”])(?=[\w“(])|(?<=\w)(?=\[[A-Z]\])|(?<=[\d)]:)(?=\w)|(?<=\d\))(?=\w)|(?<=[a-z)]{2}\.)(?=[A-Z][a-z]|[12]\d{3}\b|http)"
    r"|(?<=\w)(?=\([12]\d{3})"
)
_LINK = re.compile(r"\W*(?:https?:|ftp:|www\.|doi\b|10\.\d{4}|arxiv[:.]\S|abs/)", re.IGNORECASE)
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?")
_YEAR = re.compile(r"(?:1[6-9]|20)\d\d[a-z]?")
_INITIALS = re.compile(r"[^\W\d](?:[.‐-]{1,2}[^\W\d])+")
_RANGE = re.compile(r"\w?\d+[-–—−]+\w?\d+")
_VOLUME = re.compile(r"\d+[(:].*")
_MARKS = str.maketrans(dict.fromkeys("“”„«»‘’'`", '"') | dict.fromkeys("–—−", "-") | {"[": "(", "]": ")"})

_WORD_CLASSES = {
    word: name
    for name, words in {
        "venue": "journal j proceedings proc conference conf symposium symp workshop transactions trans "
        "annals ann advances adv letters lett bulletin bull review reviews rev acta archives arch ieee acm "
        "international int annual meeting congress sci res med biol chem phys am eur clin natl acad nature "
        "plos bmc neurips nips icml iclr cvpr iccv eccv aaai ijcai acl emnlp naacl siam arxiv corr preprint",
        "house": "press springer wiley elsevier university univ publishers publishing publications verlag "
        "inc ltd institute department thesis dissertation phd",
        "place": "vol volume pp pages page no edition edn ed eds editor editors chapter url available "
        "retrieved accessed isbn issn",
        "month": "jan january feb february mar march apr april may jun june jul july aug august sep sept "
        "september oct october nov november dec december",
        "small": "of the for in on to with by from via an a as at is are using",
        "and": "and und et al",
    }.items()
    for word in words.split()
}


class Token(NamedTuple):
    text: str
    shape: str
    word_class: str
    # The punctuation after the word.
    end: str
    # Whether a sentence or a field is likely to end here.
    stops: bool
    opens_quote: bool
    own: tuple[str, ...]
    as_previous: tuple[str, ...]
    as_next: tuple[str, ...]
    as_second_previous: str
    as_second_next: str


def _shape(word: str) -> str:
    if word.isalpha():
        if word.isupper():
            return "A" if len(word) == 1 else "AA" if len(word) < 4 else "AAA"
        return "a" if word.islower() else "Aa" if word.istitle() else "aA"
    if not word:
        return ""
    if word[0].isdigit():
        for name, pattern in (("year", _YEAR), ("range", _RANGE), ("volume", _VOLUME)):
            if pattern.fullmatch(word):
                return name
        return "0" if word.isdigit() else "0a"
    if word[0].isupper() and _INITIALS.fullmatch(word):
        return "A.A"
    return ("A" if word[0].isupper() else "a") + ("0" if any(map(str.isdigit, word)) else "-")


def _token(text: str) -> Token:
    core = _CORE.search(text)
    start, word, end = (text[: core.start()], core[0], text[core.end() :]) if core else ("", "", text)
    start, end = start.translate(_MARKS)[-1:], end.translate(_MARKS)[-2:]
    shape = "link" if _LINK.match(text) else _shape(word)
    word = word.lower() if shape not in ("link", "year", "range", "volume", "0") else shape
    word_class = _WORD_CLASSES.get(word, "") if shape != "A" else ""
    outline = f"{start}{shape}{end}"
    own = [f"w={word}", f"o={outline}", f"e={end}", f"c={word_class}{shape}"]
    if len(word) > 4:
        own += [f"s={word[-3:]}", f"p={word[:4]}"]
    return Token(
        text,
        shape,
        word_class,
        end,
        stops=("." in end and "," not in end and shape not in ("A", "A.A")) or "?" in end or '"' in end,
        opens_quote=start == '"',
        own=tuple(own),
        as_previous=(f"-w={word}{end}", f"-o={outline}"),
        as_next=(f"+w={word}", f"+o={outline}"),
        as_second_previous=f"--o={outline}",
        as_second_next=f"++o={outline}",
    )


@lru_cache(maxsize=50_000)
def tokens_of(word: str) -> tuple[Token, ...]:
    """The tokens of a run of characters without spaces. Joined, they give it back."""
    whole = word.isalpha() or _LINK.match(word)
    return (_token(word),) if whole else tuple(map(_token, _JOINT.split(word)))


_EDGE = _token("^")
_SIZES = "0123445555666666"


def _stretches(tokens: list[Token]) -> list[tuple[str, str]]:
    """For each token, two sketches of what lies ahead: to the next punctuation, and to the next stop."""
    sketches = []
    words = lower = names = length = 0
    venue = ""
    closing = after = ""
    following = _EDGE
    for token in reversed(tokens):
        if token.end or following is _EDGE:
            words, closing = 0, f"{token.end}{following.word_class or following.shape}"
        if token.stops or following is _EDGE:
            lower = names = length = 0
            venue, after = "", following.word_class or following.shape
        words += 1
        length += 1
        if token.word_class in ("venue", "house"):
            venue = token.word_class
        elif token.shape == "a" and token.word_class != "and":
            lower += 1
        elif token.end[-1:] == "," or token.shape in ("A", "A.A"):
            names += 1
        make_up = "a" if 3 * lower > length else "n" if 3 * names > length else "A"
        sketches.append((f"{min(words, 5)}{closing}", f"{_SIZES[min(length, 15)]}{make_up}{venue}{after}"))
        following = token
    return sketches[::-1]


def _likely_start(tokens: list[Token]) -> int:
    """Where the first phrase with ordinary lower-case words begins, which is usually the title."""
    start = 0
    for index, token in enumerate(tokens):
        if token.word_class == "small" or (
            token.shape == "a" and len(token.text) > 4 and not token.word_class
        ):
            return start
        is_colon_in_title = token.end == ":" and token.shape not in ("A", "AA", "A.A", "year")
        if (token.end and not is_colon_in_title) or token.shape == "year":
            start = index + 1
    return 0


def features(tokens: list[Token]) -> list[list[str]]:
    items = []
    padded = [_EDGE, _EDGE, *tokens, _EDGE, _EDGE]
    start = _likely_start(tokens)
    # A style that opens the title with a full stop will hardly close it with a comma.
    style = padded[start + 1].end[-1:] + padded[start + 1].shape[:1].replace("a", "A")
    stops = 0
    dated = quoted = False
    for index, (phrase, sentence) in enumerate(_stretches(tokens)):
        second_previous, previous, token, following, second_next = padded[index : index + 5]
        quoted = quoted or token.opens_quote
        item = [
            *token.own,
            *previous.as_previous,
            *following.as_next,
            f"n={stops}{dated}{previous.stops}",
            f"j={previous.shape}{previous.end}|{token.shape}{token.end}",
        ]
        if previous.end or index == start:
            item.append(f"g={(index > start) - (index < start)}{style}|{previous.end}{token.shape[:2]}")
        if quoted:
            item.append("quoted")
        # Fields change at punctuation, so only there is the wider view worth its time.
        if previous.end or token.end:
            item += [second_previous.as_second_previous, second_next.as_second_next]
        if previous.end or previous.shape != "a":
            item += [f"ph={previous.end}{phrase}", f"se={previous.end}{sentence}", f"sf={sentence[:2]}"]
        items.append(item)
        if token.stops and stops < 4:
            stops += 1
        dated = dated or token.shape == "year"
        quoted = quoted and '"' not in token.end
    return items
