"""Papers in Markdown, as Nougat, Docling and Marker write it."""

from kgplatform.ingest.markdown.reader import read_markdown

__all__ = ["read_markdown"]
