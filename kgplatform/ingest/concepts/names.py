"""What a mention is called, and the key under which its spellings meet."""

from __future__ import annotations

import re
from collections.abc import Mapping

from anyascii import anyascii

from kgplatform.ingest.latex import latex_to_text

_FORMATTING = re.compile(r"\\(?:text[a-z]{2,4}|emph|underline|em|it|bf)\b|\\[()]|[{}\u00ad\u200b]|\*\*")
_EMPHASIS = re.compile(r"(?<![^\W_])[_*]+|_+(?![^\W_])|(?<=[a-z])\*")
_CITATION = re.compile(r"\s*\[[\d\s,;–-]*(?:\]|$)")
_ARTICLE = re.compile(r"^(?:(?:an?|An|[Tt]he|[Oo]ur|[Tt]his|[Tt]hese|[Nn]ovel|[Pp]roposed) )+")
_KEY_WORD = re.compile(r"[A-Za-z]+|\d+(?:\.\d+)*|[+#*]")
_POSSESSIVE = re.compile(r"'s\b")

_KINDS = """algorithm approach architecture baseline benchmark corpus dataset family formulation framework
method methodology metric model module optimizer paradigm pipeline problem procedure scheme solution
strategy suite system task technique tool"""
_VAGUE = """a an the our their its this that these those it they them one both other such each all some many
several various two three former latter we which of art state sota new novel proposed existing previous prior
current recent standard traditional conventional classical popular common simple general unified strong
competitive alternative original overall based real world practical downstream public set datum data result
work paper study research experiment analysis evaluation performance application idea technology component
variant counterpart setting scenario case code theory implementation process design extension end to"""

_IRREGULAR = {
    "corpora": "corpus",
    "criteria": "criterion",
    "phenomena": "phenomenon",
    "automata": "automaton",
    "spectra": "spectrum",
    "minima": "minimum",
    "maxima": "maximum",
    "optima": "optimum",
    "equilibria": "equilibrium",
    "stimuli": "stimulus",
    "matrices": "matrix",
    "vertices": "vertex",
    "indices": "index",
    "caches": "cache",
    "movies": "movie",
}
_NOT_PLURAL = re.compile(r"(?:ss|us|is|^bias|^atlas|^canvas|^lens|^news|series)$")
_PLURALS = (
    (re.compile(r"(?<=..)ies$"), "y"),
    (re.compile(r"(?:(?<=ly)|(?<=the)|(?<=gno))ses$"), "sis"),
    (re.compile(r"(ss|x|ch|sh|bias|atlas|lens|virus)es$"), r"\1"),
    (re.compile(r"s$"), ""),
)


def tidy_name(text: str) -> str:
    """A mention as it would be printed on its own: no markup, citation or article."""
    text = _FORMATTING.sub(lambda found: "$" if found[0] in (r"\(", r"\)") else found[0], text)
    if "\\" in text or "$" in text:
        text = latex_to_text(text)
    text = " ".join(_CITATION.sub("", _EMPHASIS.sub("", _FORMATTING.sub("", text))).split())
    if text.count("(") > text.count(")"):
        text += ")"
    return _ARTICLE.sub("", text.strip("\"“”'‘’,;: ").removesuffix("("))


def is_proper(word: str) -> bool:
    """Spelled as only a name is, even in a title: "BERT", "ResNet", "Llama-2"."""
    return any(part[1:] != part[1:].lower() for part in word.split("-")) or (
        word[:1].isupper() and any(map(str.isdigit, word))
    )


def singular(word: str) -> str:
    """In lower case. The S of a short word in capitals, such as "NAS", is no plural."""
    lower = word.lower()
    if lower in _IRREGULAR:
        return _IRREGULAR[lower]
    if word.endswith("s") and word[:-1].isupper():
        return lower[:-1]
    if len(word) <= (5 if word.isupper() else 3) or _NOT_PLURAL.search(lower):
        return lower
    return next((rule.sub(ending, lower) for rule, ending in _PLURALS if rule.search(lower)), lower)


def key_words(name: str) -> list[str]:
    return [singular(word) for word in _KEY_WORD.findall(_POSSESSIVE.sub("", anyascii(name)))]


def name_key(name: str, acronyms: Mapping[str, str] | None = None) -> str:
    """The same whatever the case, number and hyphens, and whether or not `acronyms` are spelled out."""
    if acronyms:
        name = acronyms.get(acronym_form(name)) or re.sub(
            r"[^\W_]+", lambda word: acronyms.get(acronym_form(word[0]), word[0]), name
        )
    return "".join(key_words(name))


def acronym_form(word: str) -> str:
    """ "GNN" for "GNNs"."""
    return word.removesuffix("s")


_KIND_WORDS = frozenset(_KINDS.split())
_GENERIC_WORDS = _KIND_WORDS | frozenset(key_words(_VAGUE))


def is_generic(name: str) -> bool:
    """Made only of words that any paper could use of anything: "existing methods"."""
    return _GENERIC_WORDS.issuperset(key_words(name))


def is_description(name: str) -> bool:
    """Ends in the kind of thing that it is, as "efficient fine-tuning approach" does."""
    return not _KIND_WORDS.isdisjoint(key_words(name)[-1:])


def without_kind(name: str) -> str:
    """ "ImageNet" for "ImageNet dataset", "object detection" for "object detection task"."""
    rest, _, kind = name.rpartition(" ")
    if not rest or singular(kind) not in _KIND_WORDS or is_generic(rest):
        return name
    is_name = " " not in rest and is_proper(rest) and not re.search(r"-[a-z]+$|^\dD$", rest)
    is_activity = singular(kind) in ("task", "problem") and re.search(r"(?:ion|ing|sis)$", rest)
    # "RL algorithms" are not "RL", but "the PPO algorithm" is "PPO".
    return rest if is_activity or (is_name and (kind[-1] != "s" or singular(kind) == "dataset")) else name
