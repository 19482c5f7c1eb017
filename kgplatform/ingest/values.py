"""Decisions, ratings, counts and text, from the ways that data sets spell them."""

from __future__ import annotations

import html
import re
import unicodedata

# In this order: "Reject, invite to workshop" is a workshop paper and "Not accepted" a reject.
_DECISIONS = {
    "workshop": re.compile(r"workshop"),
    "reject": re.compile(r"reject|declin|\bnot? accept|^(?:false|no|n|0)$"),
    "accept": re.compile(r"accept|poster|\boral|spotlight|\btalk|notable|^(?:true|yes|y|1)$"),
}
_RATING = re.compile(r"\s*(-?\d{1,3}(?:[.,]\d+)?)(?!\d)")
_COUNT = re.compile(r"(\d{1,3}(?:[,.'’\s]\d{3}){1,3}|\d{1,12})(?:[.,]00?)?")
_EXPONENT = re.compile(r"\d(?:\.\d+)?[eE]\+?0?\d")
_MARKUP = re.compile(
    r"</?(?:i|b|em|strong|sub|sup|scp|sc|tt|p|italic|bold|(?:jats|mml):[\w-]+)(?: [\w:-]+=[^<>]*)?>"
)
_ENTITY = re.compile(r"&#?\w{1,8};")


def decision(value: str | int | None) -> str | None:
    """One of "accept", "reject" and "workshop", for "Accept (Poster)", `False` and the like."""
    text = unicodedata.normalize("NFKC", str(value)).strip().lower()
    return next((name for name, pattern in _DECISIONS.items() if pattern.search(text)), None)


def rating(value: str | float | None) -> float | None:
    """The number that opens "8: Top 50% of accepted papers"."""
    match = _RATING.match(str(value))
    return float(match[1].replace(",", ".")) if match else None


def count(value: str) -> int | None:
    """A whole number, perhaps with its thousands grouped or a spreadsheet's ".0"."""
    if _EXPONENT.fullmatch(value):
        return round(float(value))
    match = _COUNT.fullmatch(value)
    return int(re.sub(r"\D", "", match[1])) if match else None


def own_id(value: str) -> str:
    """An id as it is written, but "12" for the "12.0" of a column that was saved as decimals."""
    return value[:-2] if value.endswith(".0") and value[:-2].isdigit() else value


def tidy(text: str | None) -> str | None:
    """`text` on one line, or None if it is blank."""
    return " ".join(text.replace("\0", "").split()) or None if text else None


def without_markup(text: str | None) -> str | None:
    """A catalogue's title or abstract without the publisher's "<i>" and "&amp;"."""
    return tidy(_MARKUP.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text or "")))
