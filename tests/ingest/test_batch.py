import multiprocessing
import os
import time

import pytest

from kgplatform.document import Document
from kgplatform.ingest import batch
from kgplatform.ingest.sources import Source


def unreliable_reader(source):
    if source.path.stem == "crashes":
        os._exit(11)
    if source.path.stem == "hangs":
        time.sleep(3600)
    yield Document(source.path.name)


@pytest.mark.skipif(
    multiprocessing.get_start_method() != "fork", reason="workers must inherit the stand-in reader"
)
def test_a_crash_or_hang_costs_only_its_file_and_order_is_kept(monkeypatch, tmp_path):
    monkeypatch.setattr(batch, "read_source", unreliable_reader)
    monkeypatch.setattr(batch, "SECONDS_PER_FILE", 3)
    sources = [Source(tmp_path / f"{name}.pdf") for name in ("first", "crashes", "hangs", "last")]
    first, crashed, hung, last = batch.read_sources(sources, workers=2)
    assert (first.source, last.source) == ("first.pdf", "last.pdf")
    assert "crashes.pdf: it crashed the reader" in str(crashed)
    assert "hangs.pdf: reading it took over" in str(hung)
