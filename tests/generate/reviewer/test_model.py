import pytest
import torch

from kgplatform.generate.reviewer.bart import END
from kgplatform.generate.reviewer.batches import Batch, collate, pack
from kgplatform.generate.reviewer.concept_graph import node_graph
from kgplatform.generate.reviewer.knowledge import DenseAttention, geometric_attention
from kgplatform.generate.reviewer.recipe import Knowledge
from kgplatform.generate.reviewer.storage import untrained_model
from kgplatform.subgraph import Concept, ConceptGraph, ConceptRelation, Subgraph


def batch_of(examples):
    return Batch(collate([e.reading for e in examples]), pack([e.targets for e in examples]))


@pytest.mark.parametrize("knowledge", Knowledge)
@torch.no_grad()
def test_untrained_and_packed_it_gives_the_logits_of_plain_bart(
    knowledge, recipe, peer, examples, encoder, subgraphs
):
    bare = examples[1]._replace(reading=encoder.reading(Subgraph(subgraphs[1].document), "Short."))
    papers = [examples[0], bare._replace(targets=bare.targets[:2])]
    model = untrained_model(recipe.but(knowledge=knowledge), 128).eval()
    logits = model.logits(model.target_states(batch_of(papers)))

    for row, example in zip(logits, papers, strict=True):
        source = torch.tensor([list(example.reading.source)])
        expected = torch.cat(
            [
                peer(source, decoder_input_ids=torch.tensor([[END, *t[:-1]]])).logits[0]
                for t in example.targets
            ]
        )
        torch.testing.assert_close(row[: len(expected)], expected, atol=1e-4, rtol=1e-4)


@torch.no_grad()
def test_a_paper_is_not_affected_by_the_others_in_its_batch(recipe, examples, encoder, subgraphs):
    model = untrained_model(recipe, 128).eval()
    for parameter in model.parameters():
        parameter.add_(torch.randn_like(parameter), alpha=0.05)
    bare = examples[1]._replace(reading=encoder.reading(Subgraph(subgraphs[1].document), "Short."))
    papers = [examples[0], bare, examples[2]]
    assert model(batch_of(papers)) == pytest.approx(
        sum(float(model(batch_of([p]))) for p in papers), rel=1e-5
    )


def test_a_relation_becomes_two_nodes_and_the_title_links_every_entity():
    concepts = (Concept("parser", "Method"), Concept("parsing", "Task"))
    graph = node_graph("A title", ConceptGraph(concepts, (ConceptRelation(0, 1, "USED_FOR"),)))
    named = {(graph.names[head], graph.names[tail]) for head, tail in graph.edges}
    assert named == {
        *((name, name) for name in graph.names),
        *(pair for name in ("parser", "parsing") for pair in (("A title", name), (name, "A title"))),
        ("parser", "is used for"),
        ("is used for", "parsing"),
        ("parsing", "uses"),
        ("uses", "parser"),
    }


def test_relations_of_entities_beyond_the_limit_are_dropped():
    concepts = tuple(Concept(f"thing {index}", "Method") for index in range(100))
    graph = node_graph("", ConceptGraph(concepts, (ConceptRelation(0, 99, "COMPARE"),)))
    assert len(graph.names) == graph.entities + 1 == 65


def test_drafting_attends_over_the_graph_as_training_does():
    torch.manual_seed(0)
    geometric, dense = geometric_attention().eval(), DenseAttention()
    dense.load_state_dict(geometric.state_dict())
    nodes, edges = (
        torch.randn(9, 200),
        ((torch.rand(9, 9) < 0.3) | torch.eye(9, dtype=torch.bool)).nonzero().T,
    )
    torch.testing.assert_close(dense(nodes, edges), geometric(nodes, edges), atol=1e-5, rtol=1e-4)
