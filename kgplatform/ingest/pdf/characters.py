"""The characters of one line: ligatures, detached accents, and our marks for superscripts and gaps."""

from __future__ import annotations

import re
import unicodedata

# These enclose a superscript while lines are joined, so that its offsets need no bookkeeping.
RAISE, LOWER = "\x02", "\x03"
# A space that is wider than those between words, such as the one between two authors.
GAP = "\N{EM SPACE}"

_COMBINING = dict(
    zip(
        "´`¨ˆ˜ˇ˘˙˚˝¯¸˛",
        "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")
# TeX prints a cedilla or ogonek on either side of its letter, and every other accent first.
_DETACHED = re.compile(
    r"(?P<under>[cCsStT](?=¸)|[aAeE](?=˛))(?P<hook>.)(?: (?=[a-z]))?"
    rf"|(?:(?<=[^\W\d_]) (?=.[a-zı]))?(?P<accent>{_ACCENT.pattern}) ?(?P<letter>[^\W\d_ˆˇ])"
)
_NEGATION = re.compile(" ?\u0338 ?([=∈⊂⊆≡∼])")
_PLAIN = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PLAIN |= {"\N{HYPHEN}": "-", "\N{NON-BREAKING HYPHEN}": "-"}
_ODD = re.compile(
    r"[\x00\x01\x04-\x08\x0a-\x1f\x7f-\xa0\u2000-\u2002\u2004-\u2011\u202f\ufeff\ufb00-\ufb06\ud800-\udfff]"
)


def clean(text: str) -> str:
    """One line, with accents on their letters and no control characters."""
    if not text.isprintable() or not text.isascii():
        text = _ODD.sub(_replace_odd, text)
        if _ACCENT.search(text):
            text = _DETACHED.sub(_attach, text)
        text = unicodedata.normalize("NFC", _NEGATION.sub(" \\1\u0338", text))
    return text


def _replace_odd(match: re.Match[str]) -> str:
    return " " if match[0].isspace() else _PLAIN.get(match[0], "")


def _attach(match: re.Match[str]) -> str:
    if match["under"]:
        return match["under"] + _COMBINING[match["hook"]]
    letter = "i" if match["letter"] == "ı" else match["letter"]
    joined = unicodedata.normalize("NFC", letter + _COMBINING[match["accent"]])
    if len(joined) > 1 and match["accent"] in "`´":
        return match[0]
    # A space before the accent parts two words, unless the accent's own offset made it.
    return (" " if match[0][0] == " " and match["accent"] in "ˆ˜¯˙`" else "") + joined


def unmarked(text: str) -> str:
    return text.replace(RAISE, "").replace(LOWER, "").replace(GAP, " ")
