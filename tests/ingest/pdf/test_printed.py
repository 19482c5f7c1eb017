"""Files that cannot be read, whole or in part."""

import pymupdf
import pytest

from kgplatform.errors import InputError
from kgplatform.ingest.pdf import read_pdf
from kgplatform.ingest.pdf.printed import MAX_BYTES
from tests.ingest.inputs import read
from tests.ingest.pdf.press import TITLE, Press, prose, texts


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    press = Press().front()
    press.heading("1 Introduction")
    press.paragraph(prose(1))
    return press.save(tmp_path_factory.mktemp("whole") / "whole.pdf").read_bytes()


def add_scan(pdf):
    page = pdf.new_page()
    page.insert_image(page.rect, pixmap=pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 60, 85)))
    return pdf


def blank(pages):
    pdf = pymupdf.open()
    for _ in range(pages):
        pdf.insert_page(0)
    return pdf.tobytes()


def locked(data, **passwords):
    return pymupdf.open(stream=data).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, **passwords)


BROKEN = {
    "is truncated": lambda data: data[: len(data) // 2],
    "is encrypted": lambda data: locked(data, user_pw="secret", owner_pw="secret"),
    "file is empty": lambda data: b"",
    "PDF is empty": lambda data: blank(2),
    "has only images": lambda data: add_scan(pymupdf.open()).tobytes(),
    "is not a PDF": lambda data: b"<!doctype html><title>Sign in to read this article</title>",
    "is damaged": lambda data: b"%PDF-1.7\nnothing here\n%%EOF",
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_is_named_with_its_cause_and_the_rest_is_read(cause, whole, tmp_path, capfd):
    (tmp_path / "a.pdf").write_bytes(BROKEN[cause](whole))
    (tmp_path / "b.pdf").write_bytes(whole)
    [paper], [error] = read(tmp_path)
    assert (paper.title, error.source) == (TITLE, str(tmp_path / "a.pdf"))
    assert cause in error.cause
    assert capfd.readouterr().out == ""


def test_a_file_over_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit of 512 MB"):
        read_pdf(tmp_path / "huge.pdf")


def test_a_file_over_the_page_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("kgplatform.ingest.pdf.printed.MAX_PAGES", 3)
    (tmp_path / "long.pdf").write_bytes(blank(4))
    with pytest.raises(InputError, match="4 pages, more than the limit of 3"):
        read_pdf(tmp_path / "long.pdf")


def turned(data):
    """The page stored on its side, with the rotation that sets it upright."""
    pdf = pymupdf.open()
    page = pdf.new_page(width=792, height=612)
    page.show_pdf_page(page.rect, pymupdf.open(stream=data), rotate=90)
    page.set_rotation(90)
    return pdf.tobytes()


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: locked(data, owner_pw="secret", permissions=0),
        lambda data: b"\xef\xbb\xbf\r\n" + data,
        lambda data: data + b"\0" * 5000,
        lambda data: data + b"<!-- served by a web page -->\n" * 100,
        turned,
    ],
    ids=["no copying allowed", "bytes before", "padded", "bytes after", "rotated"],
)
def test_a_file_as_people_save_it_is_read_like_the_clean_one(saved, whole, tmp_path):
    (tmp_path / "paper.pdf").write_bytes(saved(whole))
    paper = read_pdf(tmp_path / "paper.pdf")
    assert (paper.title, texts(paper), paper.warnings) == (TITLE, [prose(1)], ())


def test_no_page_is_dropped_in_silence(whole, tmp_path):
    pdf = add_scan(pymupdf.open(stream=whole))
    pdf.new_page()
    pdf.save(tmp_path / "paper.pdf")
    assert read_pdf(tmp_path / "paper.pdf").warnings == (
        "Page 2 has only images and no text to read; it needs OCR.",
        "Page 3 is empty.",
    )
