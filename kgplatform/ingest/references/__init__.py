"""Reading the fields of a printed bibliography entry."""

from kgplatform.ingest.references.parse import parse_reference

__all__ = ["parse_reference"]
