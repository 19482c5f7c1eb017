"""The stock phrases and marks of papers, whoever publishes them."""

from __future__ import annotations

import re

from kgplatform.ingest.labels import heading_label

KEYWORDS = re.compile(r"(?i:k ?e ?y[ -]*w ?o ?r ?d ?s?|index terms|ccs concepts|additional key words)\b")
EQUATION_NUMBER = re.compile(r"(?:^|\s)\(((?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,3})*[a-z]?)\)$")
BULLET = re.compile(r"[•◦▪■●○‣∙·⋄►▶➢✓\uf000-\uf0ff]|[–*∗-]\s")
ITEM = re.compile(rf"{BULLET.pattern}|\(?(?:\d{{1,2}}|[a-z]|[ivx]{{1,4}})[.)]\s")
ALGORITHM = re.compile(r"(?:Algorithm|ALGORITHM|Listing|Procedure|Box) [A-Z]?\d+(?:[:.]|\s+[A-Z(]|$)")
# What stands after "Figure 2" where the figure or its caption goes on from another page.
CONTINUED = re.compile(
    r"(?i)\W*(?:cont(?:inued|['’]?d|\b)|(?:see )?(?:legend|caption) (?:on |overleaf))"
    r"|.{0,200}\(cont(?:inued|d?\.?)\)\W*$"
)
ABSTRACT = re.compile(
    r"(?i)\W*(?:[01]\.?\s+)?(?:a ?b ?s ?t ?r ?a ?c ?t|s ?u ?m ?m ?a ?r ?y(?=\s*(?:[:.—–]|$)))"
    r"(?-i:(?![a-z]))[\s.:—–|-]*"
)
THEOREM = re.compile(
    r"(?i)(?:theorem|lemma|proof|proposition|corollary|definition|remark|example|assumption|claim|fact"
    r"|observation|conjecture|hypothesis|problem|property|case|step)\s*(?:[.:(]|[A-Z]?\.?\d|of\b|$)"
)
AFFILIATION = re.compile(
    r"(?i)@|\b(?:univers|institut|departm|dept\b|laborat|labs?\b|researcher|track\b|school|college|facult"
    r"|cent(?:er|re)\b|hospital|academy|division|research\b|inc\b|ltd\b|corporation|polytech|e-?mail"
    r"|correspond|contributed equally|equal contribution|google|microsoft|deepmind|openai"
    r"|usa\b|uk\b|china\b|india\b|germany|france\b|canada)"
)
DEGREE = re.compile(
    r"(?:(?:Ph\.? ?D|M\.?D|[MB]\.?Sc?|[MB]\.?A|MPH|MBBS|MB ?ChB|[BM]DS|DDS|DMD|DVM|DPhil|DrPH|ScD"
    r"|MBA|MHS|MSN|RN|[FM]RC\w+|Pharm\.?D|ID|IEEE|ACM|Jr|(?:\w+ )*(?:Member|Fellow))\.? ?)+"
)
IMPRINT = re.compile(
    r"(?i)©|copyright|creative ?commons|licen[sc]e[de]?\b|all rights reserved|open[ -]access|\bis[sb]n\b"
    r"|\bdoi\b|\b(?:received|accepted|published|revised|submitted|available online)\b\W+(?:\w+\W+){0,3}\d{4}"
    r"|proceedings of|conference on|how to cite|cite this|citation:|permission to make|\bpreprint\b"
    r"|under review|\bedit(?:or|ed by)\b|reviewed by|\bvol(?:ume|\.)? ?\d|journal homepage|downloaded from"
)
_NAMES = {
    "references": r"(?:references?|bibliography|literature|works cited)(?: cited| and notes| list)?"
    r"|(?:supplementary|additional|appendix) references|notes and references",
    "opening": r"introduction|background|motivation",
    "section": r"(?:(?:materials?|patients|subjects) (?:and|&) )?method(?:s|ology)?"
    r"|results?(?: and discussions?)?|discussions?|conclusions?(?: and .*)?|related works?"
    r"|experiment(?:s|al(?: \w+)?)|limitations|preliminaries|statistical analys[ie]s|future work|evaluation"
    r"|case reports?|(?:aims?|objectives?|purpose|findings)",
    "closing": r"acknowledge?ments?|funding.{0,20}"
    r"|(?:conflicts? of|competing|declaration of.{0,12}) (?:financial )?interests?.{0,12}"
    r"|authors?['’s]* (?:contributions?|information|details)|abbreviations|disclosures?|ethic.{0,50}"
    r"|consent.{0,20}|data a(?:vailabi|ccessibi)lity.{0,12}|availability of data.{0,20}"
    r"|publisher['’]s note|orcid",
    "appendix": r"appendi(?:x|ces)\b.{0,80}|supp(?:lementa\w+|orting) (?:materials?|information|data)"
    r"|(?:\w+ paper )?checklist",
    "contents": r"(?:table of )?contents|list of (?:figures|tables)",
    "genre": r"(?:(?:original|research|review|short|brief|full|case|regular|mini|length) ?)*"
    r"(?:article|paper|research|review|report|communication|letter|note)s?|open access|article info"
    r"|highlights",
}
_NAME = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _NAMES.items()))


def name_of(text: str) -> str | None:
    """The kind of stock heading that `text` is, such as "references"."""
    if len(text) > 100:
        return None
    numbered = heading_label(text)
    words = numbered.rest if numbered and not text.lower().startswith("appendix") else text
    if words.count(" ") > len(words) / 3:  # Spaced out for emphasis.
        words = words.replace(" ", "")
    match = _NAME.fullmatch(words.lower().strip(" \t.:■|"))
    return match.lastgroup if match else None
