"""Addresses in a reference, which line breaks have often cut in two."""

from __future__ import annotations

import re

_START = re.compile(r"https?:|ftp:|\bwww\.|\b10\.(?:\d{4,9}/|\Z)")
_URL = re.compile(r"(?:(?:https?|ftp)://|\bwww\.)[^\s<>\"“”]+")
_NEW_FIELD = re.compile(
    r"(?i:https?:|doi\b|arxiv:|url\b|accessed|retrieved|pmid|pmc|epub|is[bs]n)|(?:19|20)\d\d[a-z]?[.,]?\Z|[(\[]"
)
_PATH = re.compile(r"[\w~%][/_=?#]|\w[.-]\w|\A[a-z\d]+[.,]?\Z|\A/")
_AFTER_DOT = re.compile(r"[a-z\d][\w.-]*/|(?:pdf|html?|org|com|edu|gov|net|io|php|aspx?|x)\b")
_DOI_TAIL = re.compile(r"[a-z]*\.?\d[\w.-]*,?\Z")


def _continues(address: str, word: str) -> bool:
    if address.endswith(("://", "www.", "http:", "https:")):
        return True
    if address.endswith("10."):
        return re.match(r"\d{4,9}/", word) is not None
    if _NEW_FIELD.match(word):
        return False
    if address[-1] in "/-_=~#?&":
        return _PATH.search(word) is not None
    return address[-1] == "." and bool(_AFTER_DOT.match(word) or ("10." in address and _DOI_TAIL.match(word)))


def words_with_whole_links(text: str) -> list[str]:
    """`text.split()`, with the pieces of each URL and DOI joined."""
    if "/" not in text:
        return text.split()
    words: list[str] = []
    in_address = False
    for word in text.split():
        if in_address and _continues(words[-1], word):
            words[-1] += word
        else:
            words.append(word)
            in_address = not word.isalpha() and _START.search(word) is not None
    return words


def find_url(text: str) -> str | None:
    match = _URL.search(text)
    if not match:
        return None
    url = match[0].rstrip(".,;:]")
    return url.rstrip(").,") if url.count(")") > url.count("(") else url
