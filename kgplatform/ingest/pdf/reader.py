"""From a PDF file to a Document."""

from __future__ import annotations

from pathlib import Path

from kgplatform import paths
from kgplatform.document import Document
from kgplatform.ingest.pdf.assembly import assemble
from kgplatform.ingest.pdf.features import gather_evidence
from kgplatform.ingest.pdf.model import NAME, load_model, predict_roles
from kgplatform.ingest.pdf.printed import read_printed


def read_pdf(path: Path) -> Document:
    """Raises `InputError` for a file that is not a whole, readable PDF with text."""
    printed = read_printed(path)
    evidence = gather_evidence(printed)
    roles = predict_roles(load_model(paths.active_model(NAME)), printed.chunks, evidence)
    return assemble(str(path), printed, evidence.cues, roles)
