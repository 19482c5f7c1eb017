import pytest

from kgplatform.ingest.markdown.inline import plain, table_text, with_superscripts


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("**Bold** and _slanted words_ and *more*", "Bold and slanted words and more"),
        ("_Journal of Rivers_12(3)", "Journal of Rivers 12(3)"),
        ("snake_case_name, 2 * 3 * 4 and https://example.org/a_b_/c", None),
        (r"_Let \(a_i * b_j\) be_ and $x_1$", r"Let \(a_i * b_j\) be and \(x_1\)"),
        ("It costs $5 or $6.", None),
        (r"[\[1,](#page-1-0) [4\]](#page-1-1) &lt;td&gt;", "[1, 4] <td>"),
        (
            "[https:](https://example.org/a) [//example.org/a](https://example.org/a).",
            "https://example.org/a .",
        ),
        ("A method [3](see below)", None),
        ("in SS3.2, not CLASS 3", "in §3.2, not CLASS 3"),
    ],
)
def test_markup_goes_and_text_stays(markup, text):
    assert plain(markup) == (text or markup)


def test_superscripts_are_located():
    text, spans = with_superscripts(r"**Seen**<sup>1,2</sup> and \(x\) again\({}^{3}\).")
    assert [text[start:end] for start, end in spans] == ["1,2", "3"]


def test_html_tables():
    assert table_text("<table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr>") == "a | b\n1 | 2"
