"""Related work that a paper does not cite, each with its reason."""

from kgplatform.suggestions.ranking import Suggestion, Suggestions, suggest, suggest_each

__all__ = ["Suggestion", "Suggestions", "suggest", "suggest_each"]
