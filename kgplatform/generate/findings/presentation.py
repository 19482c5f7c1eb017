"""The findings that need only the paper itself."""

from __future__ import annotations

from itertools import islice

from kgplatform.document import Document
from kgplatform.generate.draft import Finding
from kgplatform.generate.findings.acronyms import undefined_acronyms
from kgplatform.generate.findings.bibliography import duplicate_entries, uncited_entries
from kgplatform.generate.findings.floats import broken_links, missing_floats, unreferenced_floats
from kgplatform.generate.findings.numbers import unsupported_numbers

# In the order of their importance.
_CHECKS = (
    unsupported_numbers,
    missing_floats,
    broken_links,
    unreferenced_floats,
    duplicate_entries,
    uncited_entries,
    undefined_acronyms,
)
_MOST_OF_ONE_CHECK = 4


def presentation_findings(document: Document) -> list[Finding]:
    return [finding for check in _CHECKS for finding in islice(check(document), _MOST_OF_ONE_CHECK)]
