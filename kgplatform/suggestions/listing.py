"""Suggestions as text for a terminal."""

from __future__ import annotations

from kgplatform.ingest.names import surname
from kgplatform.suggestions.ranking import Suggestion, Suggestions


def to_text(found: Suggestions) -> str:
    lines = [f"Not cited by {found.title or found.source}:"]
    for rank, suggestion in enumerate(found.suggestions, 1):
        lines += [f"{rank:3}. {short_citation(suggestion)}  [{suggestion.id}]", f"     {suggestion.reason}"]
    if not found.suggestions:
        lines.append("Nothing to suggest.")
    return "\n".join([*lines, *found.not_checked, ""])


def short_citation(work: Suggestion) -> str:
    """As in “Graph attention networks” (Veličković et al. 2018)."""
    names = [surname(name) for name in work.authors[:3]]
    who = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    source = f"{who} {work.year or ''}".strip()
    return f"“{work.title}” ({source})" if source else f"“{work.title}”"
