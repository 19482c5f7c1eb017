import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.errors import InputError
from kgplatform.ingest.files import MEGABYTE, read_text
from tests.ingest.inputs import write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(tmp_path, encoding, newline):
    text = "Écrivain\nnaïve – “quoted”\n"
    assert read_text(write(tmp_path / "a", text.replace("\n", newline).encode(encoding))) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")).filter(str.strip))
def test_utf_8_is_never_taken_for_another_encoding(tmp_path_factory, text):
    assert read_text(write(tmp_path_factory.getbasetemp() / "text", text)) == text


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz"])
def test_the_limit_holds_for_the_unpacked_size(tmp_path, name):
    data = b"a" * (MEGABYTE + 1)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_text(write(tmp_path / name, gzip.compress(data) if name.endswith("gz") else data), MEGABYTE)


def test_a_truncated_archive_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="ended before"):
        read_text(write(tmp_path / "a.gz", gzip.compress(b"text")[:-9]))
