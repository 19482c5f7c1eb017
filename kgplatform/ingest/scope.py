"""How much of a paper its concepts are extracted from."""

from enum import StrEnum


class ConceptScope(StrEnum):
    ABSTRACT = "abstract"
    FULL = "full"
    NONE = "none"
