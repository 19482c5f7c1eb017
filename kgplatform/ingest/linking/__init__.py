"""Finding what a paper's text points at: its bibliography, sections, figures, tables and formulas."""

from kgplatform.ingest.linking.links import link

__all__ = ["link"]
