"""Finding DOIs, arXiv ids, catalogue ids and years in text, in the spelling that `Document` uses."""

from __future__ import annotations

import re
from urllib.parse import unquote

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}(?:\.\d+)*(?:/|%2[fF])[^\s\"“”{}]+")
_BRACKETS = {")": "(", "]": "[", ">": "<"}

_NEW_STYLE = r"\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}(?!\d)"
_ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|comp-gas|cond-mat|cs"
    "|dg-ga|funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math-ph|math|mtrl-th|nlin|nucl-ex|nucl-th|patt-sol"
    "|physics|plasm-ph|q-alg|q-bio|quant-ph|solv-int|supr-con"
)
_OLD_STYLE = re.compile(rf"(?<![a-z-])({_ARCHIVES})(?:\.[a-z-]{{2,9}})?/ ?(\d{{7}})(?!\d)", re.IGNORECASE)
_OLD_NUMBER = re.compile(r"/ ?\d{7}")
# Pages and decimals can look like a new-style id, so it needs a word that says what it is.
_ANNOUNCED = re.compile(
    r"(?:ar ?xiv(?:\.org/(?:pdf|html))?|abs/|corr\b)"
    rf"(?:\W{{0,4}}(?:e-?prints?|preprints?|pages?|art|no|id)\b)*"
    rf"\W{{0,4}}({_NEW_STYLE})",
    re.IGNORECASE,
)
_ALONE = re.compile(rf"\s*({_NEW_STYLE})(?:v\d+)?\s*")

_OPENALEX = re.compile(r"(?:https?://(?:api\.)?openalex\.org/(?:works/)?)?(W\d{5,})")

# Not a part of a decimal or an arXiv id, but the end of "4.3.2017".
_YEAR = re.compile(r"(?<![^\W_])(?:(?<!\d\.)|(?<=\.\d\.)|(?<=\.\d\d\.))(1[5-9]\d\d|20\d\d)(?!\d|\.\d{3})")


def find_doi(text: str | None) -> str | None:
    """The first DOI in `text`: "https://doi.org/10.1000/XYZ." gives "10.1000/xyz"."""
    match = _DOI.search(text) if text and "10." in text else None
    if match is None:
        return None
    doi = unquote(match[0]).replace("\\", "").partition("](")[0].lower()
    surplus = {close: doi.count(close) - doi.count(opening) for close, opening in _BRACKETS.items()}
    end = len(doi)
    while (last := doi[end - 1]) in ".,;:'’*/" or surplus.get(last, 0) > 0:
        if last in surplus:
            surplus[last] -= 1
        end -= 1
    return doi[:end] if "/" in doi[:end] else None


def find_arxiv_id(text: str | None) -> str | None:
    """The first arXiv id in `text`, without its version. A bare "1706.03762" must be the whole text."""
    if not text:
        return None
    if match := _ALONE.fullmatch(text) or _ANNOUNCED.search(text):
        return match[1]
    if _OLD_NUMBER.search(text) and (match := _OLD_STYLE.search(text)):
        return f"{match[1].lower()}/{match[2]}"
    return None


def find_year(text: str | int | None) -> int | None:
    """The first year from 1500 to 2099 in a date, a venue or a number."""
    match = _YEAR.search(str(text))
    return int(match[1]) if match else None


def catalogue_ids(**ids: str | int | None) -> tuple[str, ...]:
    """`external_ids` from ids or their addresses, by scheme: `pmid=".../123"` gives "pmid:123"."""
    return tuple(
        f"{scheme}:{key}"
        for scheme, value in ids.items()
        if (key := str(value or "").strip().rstrip("/").rpartition("/")[2])
    )


def public_ids(paper_id: str) -> tuple[str | None, str | None, tuple[str, ...]]:
    """The DOI, arXiv id and `external_ids` that a user's own id spells out, as "hep-th/9711200" does."""
    if paper_id.isdigit():
        return None, None, ()
    if match := _OPENALEX.fullmatch(paper_id):
        return None, None, catalogue_ids(openalex=match[1])
    return find_doi(paper_id), find_arxiv_id(paper_id), ()
