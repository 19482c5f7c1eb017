import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.document import Block, Citation, Document, Kind, Reference
from kgplatform.ingest.linking import link

NUMBERED = tuple(Reference(label=str(number)) for number in range(1, 13))


def linked(texts, references):
    """Braces mark superscripts."""
    blocks = tuple(Block(Kind.PARAGRAPH, re.sub("[{}]", "", text)) for text in texts)
    superscripts = {
        index: [(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in enumerate(re.finditer("{.*?}", text))]
        for index, text in enumerate(texts)
    }
    return link(Document("test", blocks=blocks, references=references), superscripts).blocks


def numbers(text, style):
    """What `text` cites, in a paper whose other paragraph shows the style."""
    return [index + 1 for index in linked([text, style], NUMBERED)[0].cites]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("As shown [3], and in [1, 5; 7].", [1, 3, 5, 7]),
        ("Ranges [2–4] and [7]–[9].", [2, 3, 4, 7, 8, 9]),
        ("See [see also 4, Theorem 2] and [5, p. 3].", [4, 5]),
        ("Values in [0, 1], x ∈ [1, 2], the interval [2, 5], a [3, 3] kernel, [1, 1000] and [1.5, 2].", []),
        (r"The entry x[1] and \(\mathbb{E}[2]\).", []),
        ("Equation (3) and area in m{2}.", []),
    ],
)
def test_brackets(text, expected):
    assert numbers(text, "Earlier work [1-11].") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It was seen before (2, 4–6) and in mice (9).", [2, 4, 5, 6, 9]),
        ("Two aims: (1) to count and (2) to weigh (7).", [7]),
        ("By Eq. (3), 25 (12) of the cases have F(1, 8) large.", []),
    ],
)
def test_parentheses(text, expected):
    assert numbers(text, "Earlier work (1-11).") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It was seen.{2,4–6} Also in mice{9},{10} and in ref. 12.", [2, 4, 5, 6, 9, 10, 12]),
        ("About 10{3} cells per cm{2}, R{2} high, with {3}H label and Ca{2+}.", []),
        ("Since 2010{3} it has grown.", [3]),
    ],
)
def test_superscripts(text, expected):
    assert numbers(text, "Earlier work.{1-11}") == expected


def test_superscripts_that_the_format_did_not_mark():
    assert numbers("It was seen.2,4 Then 3.5 mg.", "Earlier work.1-11") == [2, 4]


def test_a_few_footnote_marks_are_not_a_style():
    assert numbers("A remark.{1}", "No citations here.") == []


def test_keys():
    references = (Reference(label="DR15"), Reference(label="DRP+19a"), Reference(label="Doe20"))
    assert linked(["See [DRP+ 19a, Lemma 2] and [DR15; XY99]."], references)[0].cites == [0, 1]


AUTHORS = (
    Reference("Doe, J. (2019a). One.", authors=("J. Doe",), year=2019),
    Reference("Doe, J. (2019b). Two.", authors=("J. Doe",), year=2019),
    Reference("Doe, J. (2021). Three.", authors=("J. Doe",), year=2021),
    Reference("Doe, J., Roe, R. (2021).", authors=("J. Doe", "R. Roe"), year=2021),
    Reference("Doe, J., Poe, P., Roe, R. (2021).", authors=("J. Doe", "P. Poe", "R. Roe"), year=2021),
    Reference("Roe, R. (2021).", authors=("R. Roe",), year=2021),
    Reference("van der Müller, M. (2005).", authors=("M. van der Müller",), year=2005),
    Reference("World Pebble Office (2014). Report.", authors=("World Pebble Office",), year=2014),
    Reference("Pebble Team. A web page.", authors=("Pebble Team",)),
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(Doe, 2019a,b)", [0, 1]),
        ("Doe (2019b, 2021)", [1, 2]),
        ("(Doe and Roe, 2021)", [3]),
        ("(e.g., Doe & Roe 2021; Roe 2021)", [3, 5]),
        ("Doe et al.'s [2021] method", [4]),
        ("Doe, Poe, and Roe (2021)", [4]),
        ("(Van der Muller, 2005)", [6]),
        ("(van der Mueller, 2005)", [6]),
        ("(van der Müller, 2006)", [6]),
        ("(WPO, 2014)", [7]),
        ("the toolkit (Pebble Team)", [8]),
        ("Roe moved to the coast in 2021, with 2019 pebbles (Nobody, 2021).", []),
    ],
)
def test_author_and_year(text, expected):
    assert linked([text], AUTHORS)[0].cites == expected


def test_a_marker_spans_the_names_and_the_year():
    (block,) = linked(["As Doe and Roe (2021) found."], AUTHORS)
    assert [block.text[c.start : c.end] for c in block.citations] == ["Doe and Roe (2021"]


def test_a_reader_s_own_links_are_kept():
    block = Block(Kind.PARAGRAPH, "See [1].", citations=(Citation(4, 7, 5),))
    assert link(Document("test", blocks=(block,), references=NUMBERED)).blocks == (block,)


@given(st.sets(st.integers(1, 12), min_size=1), st.sampled_from([", ", ",", "; "]))
def test_any_list_of_numbers_is_recovered(cited, separator):
    assert numbers(f"Known [{separator.join(map(str, cited))}].", "") == sorted(cited)


PIECES = [
    "[",
    "]",
    "(",
    ")",
    "{1}",
    "1",
    "12",
    "-",
    ", ",
    "; ",
    " ",
    "Doe",
    "2021",
    "a",
    "Fig. ",
    "Section ",
    "IV",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_links_stay_inside_the_text_and_the_bibliography(text):
    (block,) = linked([text], AUTHORS)
    assert all(0 <= m.start < m.end <= len(block.text) for m in block.citations + block.cross_references)
    assert set(block.cites) <= set(range(len(AUTHORS)))
