"""The PDF reader. docs/pdf.md describes its stages."""

from kgplatform.ingest.pdf.reader import read_pdf

__all__ = ["read_pdf"]
