import json

import numpy as np
import pytest
from typer.testing import CliRunner

from kgplatform.cli.main import app
from kgplatform.cypher import relations as cypher
from kgplatform.cypher import runs
from kgplatform.cypher.store import store_documents
from kgplatform.document import Block, Document, Kind
from kgplatform.embed.relations.elements import RELATIONS, encode_paper
from kgplatform.embed.relations.explanation import explain_relations
from kgplatform.embed.relations.pipeline import embed_relations
from kgplatform.embed.relations.refiner import load_refiner
from kgplatform.embed.relations.settings import Settings
from kgplatform.errors import KgpError
from tests.embed.invented_papers import invented_paper


def store(graph, count, sections=4):
    store_documents(graph, [invented_paper(number, sections) for number in range(count)])


def vectors(graph):
    return [row["vector"] for row in graph.read("MATCH (e:Element) RETURN e.vector AS vector ORDER BY e.id")]


def inferred(graph):
    return graph.read(
        "MATCH (h:Paragraph)-[e:INFERRED]->(t) "
        "RETURN e {.*} AS edge, EXISTS { (h)-[:REFERS_TO]->(t) } AS stated"
    )


def test_a_run_writes_what_its_model_says_and_the_next_replaces_it(graph):
    store(graph, 60, sections=8)
    run = embed_relations(graph, Settings(dimensions=32, steps=40))
    assert runs.read_run(graph, "relations").settings["steps"] == 40

    refiner = load_refiner(graph)
    paper = encode_paper(invented_paper(3, 8), refiner.encoder)
    stated = refiner.stated(paper)
    rows = graph.read(
        "MATCH (h)-[e:PARENT_OF|LEADS|CAPTIONS|REFERS_TO]->(t:Element {paper_id: 'paper-3'}) RETURN "
        "[coalesce(h.position, -1), type(e), t.position] AS edge, "
        "[e.sub_relation, e.probability] + t.vector AS values"
    )
    written = {tuple(row["edge"]): row["values"] for row in rows}
    assert len(written) == len(stated.triples)
    for (head, relation, tail), *values in zip(*vars(stated).values(), strict=True):
        expected = [*values, *paper.vectors[tail]]
        assert written[head - 1, RELATIONS[relation], tail - 1] == pytest.approx(expected, abs=1e-6)

    guesses = inferred(graph)
    assert len(guesses) == run.scores["inferred"] > 0
    assert not any(row["stated"] for row in guesses)
    assert min(row["edge"]["probability"] for row in guesses) >= run.scores["recovery"]["threshold"]

    # One step learns too little for any edge to be inferred.
    embed_relations(graph, Settings(dimensions=8, steps=1, precision=1.0))
    assert {len(vector) for vector in vectors(graph)} == {8}
    assert inferred(graph) == []


@pytest.mark.parametrize("atomic_bytes", [runs.ATOMIC_BYTES, 0])
def test_an_interrupted_run_leaves_the_old_results(graph, monkeypatch, atomic_bytes):
    monkeypatch.setattr(runs, "ATOMIC_BYTES", atomic_bytes)
    store(graph, 4)
    old = embed_relations(graph, Settings(dimensions=8, steps=1))
    before, writes = vectors(graph), cypher._writes

    def interrupted(papers):
        yield from writes(papers)
        raise KeyboardInterrupt

    monkeypatch.setattr(cypher, "_writes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        embed_relations(graph, Settings(dimensions=16, steps=1))
    assert vectors(graph) == before
    assert runs.read_run(graph, "relations").id == old.id


def test_papers_with_next_to_nothing_get_usable_vectors(graph):
    blocks = (Block(Kind.PARAGRAPH, "word and term " * 9), Block(Kind.FIGURE, ""))
    store_documents(graph, [Document(f"{name}.md", id=name, blocks=blocks) for name in "ab"])
    embed_relations(graph, Settings(dimensions=8, steps=2))
    assert np.linalg.norm(vectors(graph), axis=1) == pytest.approx([1] * 4, abs=1e-5)


def test_evaluation_gives_six_rows_and_three_figures_and_writes_nothing(graph, tmp_path):
    store(graph, 8)
    command = ["evaluate", "relations", "--steps", "2", "--plots", str(tmp_path / "plots"), "--json"]
    rows = json.loads(CliRunner().invoke(app, command, catch_exceptions=False).stdout)
    assert len({(row["scorer"], row["aggregate"]) for row in rows}) == 6
    assert all(0 <= row[name] <= 1 for row in rows for name in ("accuracy", "recall", "auc", "hard_auc"))
    assert len(list(tmp_path.glob("plots/*.png"))) == 3
    assert not any(vectors(graph))


def test_the_commands_show_typical_pairs_of_papers_that_are_still_there(graph, caplog):
    store(graph, 4)
    result = CliRunner().invoke(app, "embed relations --scorer transe --aggregate max --steps 5 --json")
    assert json.loads(result.stdout)["scores"]["scorer"] == "transe"
    assert "No edges are inferred" in caplog.text
    assert "caption → figure 100%" in CliRunner().invoke(app, "relations").stdout

    graph.write("MATCH (n) WHERE 'paper-0' IN [n.id, n.paper_id] DETACH DELETE n")
    shown = {pair["paper_id"] for meaning in explain_relations(graph) for pair in meaning["examples"]}
    assert shown == {"paper-1", "paper-2", "paper-3"}


def test_what_is_missing_is_named(graph):
    with pytest.raises(KgpError, match="kgp ingest"):
        embed_relations(graph, Settings())
    with pytest.raises(KgpError, match="kgp embed relations"):
        explain_relations(graph)
