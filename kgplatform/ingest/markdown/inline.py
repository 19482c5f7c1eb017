"""From inline Markdown to the text as printed. Formulas stay as LaTeX between \\( and \\)."""

from __future__ import annotations

import html
import re

from kgplatform.ingest.linking.numbered import Span

# Private-use characters stand in for formulas and for the ends of superscripts while markup is removed.
_MATH, _UP, _DOWN, _STAR, _LOW_LINE = "\ue000\ue001\ue002\ue003\ue004"
_STAND_INS = re.compile("[\ue000-\ue004]")

_FORMULA = re.compile(
    r"\\\((?P<latex>(?:[^\\]|\\[^()])*+)\\\)|\$(?<![\\\w]\$)(?P<dollars>[^\s$](?:[^$]{0,400}[^\s$\\])?)\$(?!\d)"
)
_RAISED = re.compile(r"(?:\{\})?\^\{?((?:[\d\s,+*–-]|\\,)+)\}?")
_LINK = re.compile(
    r"!?\[((?:\\.|[^\[\]\\]|\[[^\[\]]*\]){0,300})\]\(((?:#|https?:|mailto:|[\w./-]+\.\w{3,4}\))(?:(?<=\))|[^()\s]*(?:\([^()\s]*\)[^()\s]*)*\)))"
)
_TAG = re.compile(
    r"</?(?:sup|sub|span|br|b|i|u|em|strong|a|p|div|center)(?:\s[^<>]*)?/?>|<(https?:[^<>\s]+)>|<!--[^<>]*-->"
)
_ESCAPE = re.compile(r"\\{1,2}([\[\]()*_#&%$~{}|<>.!+-])")
_STARS = re.compile(r"\*(?:\*{1,2}|(?=[^\s*])([^*]{1,600}?)(?<=\S)\*(?!\*))")
_LOW_LINES = re.compile(r"_(?<![^\W_A-Za-z]_)(?<![/=]_)_?(?=\S)([^_]+)__?")
_ADDRESS = re.compile(r"(?:https?://|www\.|10\.\d{4,}/)\S*[^\s_*.,]|`[^`]+`")
_SECTION_SIGN = re.compile(r"SS(?<![A-Za-z]SS)(?=\s?(?:\d|[A-H]\b))")

_TABLE_COMMAND = re.compile(
    r"\\begin\{tabular\}(?:\[\w\])?\{(?:[^{}]|\{[^{}]*\})*\}|\\end\{tabular\}|\\(?:hline|toprule|midrule|bottomrule)"
    r"|\\c(?:line|midrule)\{[^{}]*\}|\\multi(?:row|column)\{[^{}]*\}\{[^{}]*\}"
)


def plain(markup: str) -> str:
    return with_superscripts(markup)[0]


def with_superscripts(markup: str) -> tuple[str, list[Span]]:
    """The text on one line, and where its superscripts are."""
    formulas: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        latex = match["dollars"] or match["latex"]
        if raised := _RAISED.fullmatch(latex):
            return _UP + raised[1].replace("\\,", "").replace("*", _STAR) + _DOWN
        formulas.append(f"\\({' '.join(latex.split())}\\)")
        return _MATH

    text = markup if markup.isascii() else _STAND_INS.sub("", markup)
    if "](" in text:
        text = _without_links(text)
    if "\\(" in text or "$" in text:
        text = _FORMULA.sub(set_aside, text)
    text = " ".join(_without_markup(text).split())
    if formulas:
        pieces = text.split(_MATH)
        text = "".join(piece + formula for piece, formula in zip(pieces, [*formulas, ""], strict=False))
    return _cut_out_marks(text) if _UP in text or _DOWN in text else (text, [])


def _without_links(text: str) -> str:
    """Marker links each line of a broken address to the whole, so the whole is kept, once."""
    last = ""

    def shown(match: re.Match[str]) -> str:
        nonlocal last
        words, address = _ESCAPE.sub(r"\1", match[1]), match[2][:-1]
        if match[0][0] == "!":
            return ""
        if not address.startswith("http") or " " in words or words.rstrip(".,") not in address:
            return words
        is_repeat, last = address == last, address
        return ("" if is_repeat else address) + words[len(words.rstrip(".,")) :]

    return _LINK.sub(shown, text)


def _without_markup(text: str) -> str:
    if "<" in text:
        text = _TAG.sub(
            lambda tag: tag[1] or {"<sup>": _UP, "</sup>": _DOWN}.get(tag[0], " " * ("br" in tag[0])), text
        )
    if "\\" in text:
        text = _ESCAPE.sub(lambda match: _protected(match[1]), text)
    if "_" in text or "`" in text:
        text = _ADDRESS.sub(lambda match: _protected(match[0].strip("`")), text)
        text = _LOW_LINES.sub(_emphasised, text)
    if "*" in text:
        text = _STARS.sub(lambda match: match[1] or "", text)
    if "&" in text:
        text = re.sub(
            r"&(?:[a-z]{2,8}|#\d{2,4}|#x[\dA-Fa-f]{2,3});", lambda match: html.unescape(match[0]), text
        )
    if "SS" in text:
        text = _SECTION_SIGN.sub("§", text)
    return text.replace(_STAR, "*").replace(_LOW_LINE, "_")


def _protected(text: str) -> str:
    return text.replace("*", _STAR).replace("_", _LOW_LINE)


def _emphasised(match: re.Match[str]) -> str:
    """Nougat sets italics against the next word ("_Nature_12"), but snake_case_names are not italics."""
    text, (start, end) = match.string, match.span()
    joins_before, joins_after = text[start - 1 : start].isalnum(), text[end : end + 1].isalnum()
    if joins_before and (joins_after or " " not in match[1]):
        return match[0]
    return " " * joins_before + match[1] + " " * joins_after


def _cut_out_marks(text: str) -> tuple[str, list[Span]]:
    first, *rest = text.split(_UP)
    pieces = [first.replace(_DOWN, "")]
    length = len(pieces[0])
    spans = []
    for piece in rest:
        spans.append((length, length + max(0, piece.find(_DOWN))))
        pieces.append(piece.replace(_DOWN, ""))
        length += len(pieces[-1])
    return "".join(pieces), spans


def table_text(markup: str) -> str:
    """A LaTeX, HTML or pipe table as a line for each row, with " | " between cells."""
    if markup.startswith("|"):
        rows = [row.strip().strip("|") for row in markup.split("\n") if row.strip("|-: ")]
    elif markup.startswith("<"):
        rows = [
            re.sub(r"</?t\w+[^<>]*>", "", re.sub(r"</t[dh]>", " | ", row)) for row in markup.split("</tr>")
        ]
    else:
        body = re.sub(r"&(?<!\\&)", "|", _TABLE_COMMAND.sub("", markup))
        rows = re.sub(r"\{(?<![\w}^\\]\{)([^{}]*)\}(?=\s*(?:\||\\\\|\Z))", r"\1", body).split("\\\\")
    return "\n".join(filter(None, (plain(row).rstrip("| ") for row in rows)))
