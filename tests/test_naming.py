import json

from msgspec.structs import asdict, replace

from kgplatform.ingest.loading import IngestReport
from kgplatform.naming import named_subgraphs
from tests.drafting import EXAMPLES, SUBMISSION


def test_a_stored_paper_and_its_file_give_the_same_subgraph(graph):
    report = IngestReport()
    [unknown] = named_subgraphs(graph, [SUBMISSION], report)
    [kept] = named_subgraphs(graph, [SUBMISSION], report, keep=True)
    from_file, stored = named_subgraphs(graph, [str(SUBMISSION), kept.paper_id], report)
    assert not any(unknown.cited_ids)
    assert all(stored.cited_ids)
    assert stored.concepts.concepts
    assert asdict(stored) == asdict(kept) == asdict(replace(from_file, paper_id=kept.paper_id))


def test_the_files_of_one_paper_named_side_by_side_are_one_paper(graph, tmp_path):
    (text := tmp_path / "7.md").write_bytes((EXAMPLES / "sources/submission.md").read_bytes())
    (record := tmp_path / "7.json").write_text(json.dumps({"id": "7", "title": "Typed in", "reviews": []}))
    [subgraph] = named_subgraphs(graph, [record, text], IngestReport())
    assert (subgraph.document.title, subgraph.document.has_text) == ("Typed in", True)
