import numpy as np
from msgspec.structs import replace

from kgplatform.cypher.citation_vectors import await_index, read_citations, replace_citation_vectors
from kgplatform.cypher.store import store_documents
from kgplatform.document import Document, Reference
from kgplatform.ingest.loading import IngestReport
from kgplatform.naming import bare_subgraph
from kgplatform.suggestions import suggest, suggest_each
from tests.suggestions.fields import article, library, submission, work, works

OVERLOOKED = work("graphs", 5)


def suggested(graph, document, **options):
    return suggest(graph, bare_subgraph(graph, document), **options)


def titles(found):
    return [suggestion.title for suggestion in found.suggestions]


def test_what_the_closest_papers_cite_comes_first_and_another_field_not_at_all(graph):
    herbs = library("herbs", 8)
    store_documents(graph, [*library(), *herbs])
    nodes = graph.read("MATCH (n) RETURN count(n) AS n")
    found = suggested(graph, submission())
    first = found.suggestions[0]
    assert (first.title, first.year, len(first.cited_by)) == (OVERLOOKED.title, 2015, 5)
    assert "cited by all 5 of the closest papers" in first.reason
    foreign = {entry.title for paper in herbs for entry in (paper, *paper.references)}
    assert not set(titles(found)) & (foreign | {entry.title for entry in submission().references})
    assert len(found.suggestions) == 11
    assert titles(suggested(graph, submission(), limit=3)) == titles(found)[:3]
    assert graph.read("MATCH (n) RETURN count(n) AS n") == nodes


def test_an_empty_or_unrelated_library_gives_nothing_and_says_why(graph):
    found = suggested(graph, submission())
    assert not found.suggestions
    assert "empty" in found.not_checked[0] and "kgp ingest" in found.not_checked[0]
    # Both fields cite one optimiser.
    adam = work("graphs", 0)
    store_documents(graph, [replace(p, references=(*p.references, adam)) for p in library("herbs")])
    found = suggested(graph, submission())
    assert not found.suggestions
    assert "subject" in found.not_checked[0]


def test_later_work_is_never_suggested(graph):
    recent = work("graphs", 30, year=2022)
    undated = article("graphs", "undated", [*works("graphs", range(5)), recent], year=None)
    store_documents(graph, [*library(year=2023), undated])
    later = {recent.title, undated.title, *(paper.title for paper in library())}
    assert later <= set(titles(suggested(graph, submission(year=2023))))
    assert later <= set(titles(suggested(graph, submission(year=None), year=2023)))
    for paper in (submission(year=2020), submission(year=None)):
        found = suggested(graph, paper)
        assert OVERLOOKED.title in titles(found)
        assert not later & set(titles(found))
    assert "--year" in found.not_checked[0]


def test_neither_the_paper_nor_its_preprint_is_suggested(graph):
    paper = submission(title="AgePrune: dropping stale edges before training", authors=())
    renamed = replace(submission(), id="preprint", title="A wholly different heading", source="preprint.pdf")
    cited_preprint = Reference("", "AgePrune: old citations considered harmful", ("C. Writer",), 2019)
    citing = [replace(p, references=(*p.references, cited_preprint)) for p in library()]
    store_documents(graph, [*citing, renamed])
    found = titles(suggested(graph, paper))
    assert found[0] == OVERLOOKED.title
    assert not {renamed.title, cited_preprint.title} & set(found)
    # To any other paper, both are fair suggestions.
    other = article("graphs", "other", works("graphs", range(5)))
    assert {renamed.title, cited_preprint.title} <= set(titles(suggested(graph, other)))


def test_a_work_cited_in_an_entry_that_was_misread_is_not_suggested(graph):
    store_documents(graph, library())
    paper = submission(
        [*works("graphs", range(5)), Reference(raw=OVERLOOKED.raw.upper(), title="Proceedings")]
    )
    assert bare_subgraph(graph, paper).cited_ids[-1] is None
    found = titles(suggested(graph, paper))
    assert found and OVERLOOKED.title not in found


def test_a_stored_paper_gets_what_its_file_gets_but_no_work_that_cites_it(graph):
    paper = submission(id="own")
    sequel = article("graphs", "sequel", [*works("graphs", range(5)), Reference(id="own")])
    store_documents(graph, [*library(), paper, sequel])
    report = IngestReport()
    [stored] = suggest_each(graph, ["own", "no such paper"], report)
    assert [problem.source for problem in report.failed] == ["no such paper"]
    assert stored.paper_id == "own"
    assert set(titles(suggested(graph, submission()))) - set(titles(stored)) == {sequel.title}
    assert paper.title not in titles(stored)


def test_a_name_without_a_citation_lifts_its_work(graph):
    named = Reference("", "ZorbNet: Quiet filters", ("D. Zed",), 2016)
    papers = library()
    store_documents(graph, [replace(papers[0], references=(*papers[0].references, named)), *papers[1:]])
    [before, after] = (
        next(s for s in suggested(graph, submission(experiments=text)).suggestions if s.title == named.title)
        for text in ("We ran it.", "We ran it with ZorbNet.")
    )
    assert (before.named_as, after.named_as) == (None, "ZorbNet")
    assert after.score > 2 * before.score
    assert "names ZorbNet without citing it" in after.reason


def test_vectors_put_the_nearer_of_two_like_works_first(graph):
    store_documents(graph, library())
    citations = read_citations(graph)
    one, other = work("graphs", 10).title, work("graphs", 11).title
    for near, far in ((one, other), (other, one)):
        vectors = np.array(
            [[-1, 0.1] if title == far else [1, 0.1] for title in citations.titles], np.float32
        )
        replace_citation_vectors(
            graph, citations.ids, vectors, settings={"dimensions": 2}, scores={}, model=b""
        )
        await_index(graph)
        found = titles(suggested(graph, submission()))
        assert found.index(near) < found.index(far)


def test_a_citation_list_without_any_text_is_enough(graph):
    def citing(name, cited):
        return Document("edges.csv", id=name, references=tuple(Reference(id=id) for id in cited))

    store_documents(graph, [citing("p", "abcde"), *(citing(name, "abcdef") for name in "qrs")])
    [found] = suggest_each(graph, ["p"], IngestReport())
    assert found.suggestions[0].id == found.suggestions[0].title == "f"


def test_the_syntax_of_lucene_stays_text(graph):
    store_documents(graph, library())
    paper = submission(title='C++ (AND "x^ title:* \\ OR NOT', experiments="ÆØ-β NOT AND 数据 A/B [x TO y]")
    assert titles(suggested(graph, paper))[0] == OVERLOOKED.title
