"""How much the service takes on."""

from __future__ import annotations

from dataclasses import dataclass

MEGABYTE = 2**20
UPLOAD_BYTES = 100 * MEGABYTE
# Of any request that carries no file.
REQUEST_BYTES = 1 * MEGABYTE


@dataclass(frozen=True)
class Limits:
    # Waiting and running together.
    jobs: int = 8
    job_seconds: float = 1800
    # A deleted job may finish for this long, which spares loading the model again.
    grace_seconds: float = 30
    # A result is about a confidential paper, so it is forgotten even if nobody deletes it.
    kept_seconds: float = 900
    kept_bytes: int = 256 * MEGABYTE
    kept_jobs: int = 1000
    queries: int = 2
    query_seconds: float = 10
    query_rows: int = 1000
    query_bytes: int = 8 * MEGABYTE
    query_memory: int = 1024 * MEGABYTE
