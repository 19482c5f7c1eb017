import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from kgplatform.tabular import Table, write_csv


@given(st.lists(st.text('=+-@\t\r\n ,"a', min_size=1), min_size=2, max_size=2))
def test_no_text_becomes_a_formula_or_another_cell(texts):
    stream = io.StringIO(newline="")
    write_csv(stream, ["a", "b"], [dict(zip("ab", texts, strict=True))])
    _, row = csv.reader(io.StringIO(stream.getvalue(), newline=""))
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in row)
    assert [cell.removeprefix("'").split() for cell in row] == [text.split() for text in texts]


def test_whole_numbers_stay_whole_in_a_frame_where_some_are_missing():
    frame = Table(
        ["year", "share"], [{"year": 2**60 + 1, "share": 0.5}, {"year": None, "share": None}]
    ).to_pandas()
    assert frame["year"].dropna().tolist() == [2**60 + 1]
    assert frame["share"].dtype == float
    assert list(Table(["year"], []).to_pandas().columns) == ["year"]
