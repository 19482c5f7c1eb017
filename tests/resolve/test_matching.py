import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.document import Document, Reference
from kgplatform.resolve.matching import match
from kgplatform.resolve.resolver import Resolver
from kgplatform.resolve.work import Work

TITLE = "Efficient semi-supervised classification with graph convolutional networks"


def work(title=TITLE, authors=("Ana Müller", "B. Second"), year=2020, **fields):
    return Work.of_reference(Reference(title=title, authors=authors, year=year, **fields))


def meet(a, b):
    resolver = Resolver([])
    return resolver.add(a) is resolver.add(b)


@pytest.mark.parametrize(
    "fields",
    [
        {"title": TITLE.upper()},
        {"title": TITLE.replace("semi-supervised", "semisuper- vised")},
        {"title": TITLE.replace("Efficient", "Eﬃcient")},
        {"title": TITLE.replace("Efficient", "E cient")},
        {"title": TITLE.replace("convolutional", "convo1utional")},
        {"title": TITLE.replace("networks", "netwroks")},
        {"title": TITLE.replace("networks", "network")},
        {"title": f"An {TITLE}"},
        {"title": f"{TITLE}: an empirical study"},
        {"title": f"GCN: {TITLE}"},
        {"title": f"{TITLE} In"},
        {"title": f"{TITLE}.(2020)"},
        {"title": f"{TITLE}, Aug"},
        {"title": TITLE.removesuffix(" networks")},
        {"authors": ("A. Muller",)},
        {"authors": ("Müller Ana", "Second B.")},
        {"authors": ()},
        {"year": 2018, "arxiv_id": "1801.00001"},
        {"year": None},
    ],
)
def test_spellings_of_one_work_meet(fields):
    assert meet(work(), work(**fields))
    assert meet(work(**fields), work())


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f"{TITLE}: Part I", f"{TITLE}: Part II"),
        (TITLE, f"{TITLE}: Part II"),
        (TITLE, f"{TITLE} II"),
        (f"{TITLE} A", f"{TITLE} B"),
        (TITLE, f"{TITLE} revisited"),
        (TITLE, f"{TITLE} 3D"),
        ("Efficient nonmyopic active search", "Efficient nonmyopic batch active search"),
        (TITLE, f"Erratum: {TITLE}"),
        ("YOLOv3: An incremental improvement", "YOLOv4: An incremental improvement"),
        ("Cancer statistics for the year 2019", "Cancer statistics for the year 2020"),
        ("Supervised learning of visual features", "Unsupervised learning of visual features"),
        ("Lower bounds for convex optimization", "Lower bounds for nonconvex optimization"),
        ("Effects of microeconomic shocks on wages", "Effects of macroeconomic shocks on wages"),
        ("Counting triangles in 2D point clouds", "Counting triangles in 3D point clouds"),
        ("PointNet: learning on point sets", "PointNet++: learning on point sets"),
    ],
)
def test_near_twins_stay_apart(first, second):
    assert not meet(work(first), work(second))


def test_a_shared_title_does_not_join_other_authors_or_other_dois():
    review = work("Deep learning", ("Y. LeCun", "Y. Bengio", "G. Hinton"), 2015)
    assert not meet(review, work("Deep learning", ("I. Goodfellow", "Y. Bengio", "A. Courville"), 2016))
    assert not meet(work(), work(authors=("C. Other",)))
    assert not meet(work(doi="10.1000/a"), work(doi="10.1000/b", year=2022))
    assert not meet(work("Editorial", doi="10.1000/a"), work("Editorial", doi="10.1000/b"))
    assert not meet(work(id="1"), work(id="2"))


def test_a_preprint_meets_its_published_version_and_takes_its_doi():
    preprint = work("An earlier name", doi="10.48550/arxiv.1801.00001", arxiv_id="1801.00001")
    resolver = Resolver([])
    assert resolver.add(preprint) is resolver.add(work(arxiv_id="1801.00001", doi="10.1000/a"))
    assert preprint.doi == "10.1000/a"
    assert resolver.find(work()) is resolver.find(work("An earlier name")) is preprint


def test_a_doi_pasted_from_another_entry_joins_nothing():
    assert not meet(work(doi="10.1000/a"), work("Wheat roots under drought", ("C. Other",), doi="10.1000/a"))


def test_a_misprinted_identifier_does_not_split_a_work_but_two_records_stay_two():
    assert meet(work(doi="10.1000/a"), work(doi="10.1000/b"))
    assert meet(work(arxiv_id="1609.02907"), work(arxiv_id="1512.03385"))
    assert not meet(work(arxiv_id="1609.02907"), work(f"GCN: {TITLE}", arxiv_id="1512.03385"))
    first, second = (
        Work.of_document(Document("records.csv", title=TITLE, authors=("A. Müller",), arxiv_id=arxiv_id))
        for arxiv_id in ("1609.02907", "1512.03385")
    )
    assert not meet(first, second)


def test_the_arxiv_id_of_an_authors_other_paper_joins_nothing():
    other = work("Wheat roots under drought", ("Ana Müller", "C. Other"), arxiv_id="1801.00001")
    assert not meet(work(arxiv_id="1801.00001"), other)


def test_a_citation_with_one_preprints_title_and_anothers_id_does_not_merge_them():
    resolver = Resolver([])
    first = resolver.add(work(arxiv_id="1801.00001"))
    second = resolver.add(work("Wheat roots under drought", arxiv_id="2305.12345"))
    assert resolver.add(work("Wheat roots under drought", arxiv_id="1801.00001")) is second
    assert resolver.add(work(arxiv_id="1801.00001")) is first.survivor is not second.survivor


def test_a_cited_work_takes_the_title_that_most_citations_give():
    resolver = Resolver([])
    garbled = TITLE.replace("networks", "netwroks")
    cited = resolver.add(work(garbled))
    for title in (TITLE, TITLE, TITLE.upper(), garbled):
        assert resolver.add(work(title)) is cited
    assert [title.text.lower() for title in cited.titles] == [TITLE.lower(), garbled.lower()]


def test_entries_without_titles_meet_across_styles():
    first = work(None, ("J. Maldacena",), 1998, raw="J. Maldacena, Adv. Theor. Math. Phys. 2, 231 (1998)")
    second = work(None, ("J. M. Maldacena",), 1998, raw="Maldacena J M 1998 Adv Theor Math Phys 2 231-252")
    other = work(None, ("J. Maldacena",), 1998, raw="J. Maldacena, Phys. Rev. Lett. 80, 4859 (1998)")
    assert meet(first, second)
    assert not meet(first, other)


works = st.builds(
    work,
    title=st.sampled_from([None, TITLE, f"{TITLE}s", f"{TITLE}: II", "Deep learning"]) | st.text(max_size=30),
    authors=st.lists(st.sampled_from(["A. Müller", "B. Second", "Some Team", "?"]), max_size=3).map(tuple),
    year=st.sampled_from([None, 2019, 2020, 2030]),
    doi=st.sampled_from([None, "10.1000/a", "10.1000/b"]),
)


@given(works, works)
def test_matching_is_symmetric(a, b):
    assert match(a, b) == match(b, a)


@given(st.integers(0, len(TITLE) - 1), st.sampled_from("bkqz"))
def test_one_misread_letter_in_a_long_word_is_forgiven(position, letter):
    start = TITLE.replace("-", " ").rfind(" ", 0, position + 1) + 1
    if TITLE[position].isalpha() and len(TITLE[start:].replace("-", " ").split()[0]) >= 5:
        assert meet(work(), work(TITLE[:position] + letter + TITLE[position + 1 :]))
