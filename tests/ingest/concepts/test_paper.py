from kgplatform.document import Block, Document, Kind
from kgplatform.ingest.concepts.paper import sources
from kgplatform.subgraph import Concept, ConceptGraph, ConceptRelation
from tests.ingest.concepts.marked import concepts_of


def names(found):
    return [concept.name for concept in found.concepts]


def test_coreferent_mentions_collapse_into_the_longest_with_their_relations():
    found = concepts_of(
        "A «Method:parser» is built. The «Method:shift-reduce parser» is fast. "
        "«Generic:It» aids «Task:tagging».",
        relations=[(2, "USED_FOR", 3)],
        clusters=[(0, 1, 2)],
    )
    assert found.graph() == ConceptGraph(
        (Concept("shift-reduce parser", "Method"), Concept("tagging", "Task")),
        (ConceptRelation(0, 1, "USED_FOR"),),
    )
    assert [mention.text for mention in found.concepts[0].mentions] == ["parser", "shift-reduce parser", "It"]
    assert (found.relations[0].sentence, found.relations[0].confidence) == ("It aids tagging.", 0.8)


def test_a_description_does_not_outrank_a_name():
    text = "«Method:FooNet» is an «Method:efficient training approach». The «Generic:architecture» is small."
    assert names(concepts_of(text, clusters=[(0, 1, 2)])) == ["FooNet"]


def test_an_acronym_joins_its_definition_without_coreference():
    found = concepts_of("«Method:Graph neural networks (GNNs)» spread. A «Method:GNN» is deep.")
    [concept] = found.concepts
    assert (concept.name, concept.acronym, concept.is_defined) == ("Graph neural networks", "GNN", True)


def test_an_acronym_joins_the_name_with_its_initials():
    assert names(concepts_of("«Method:Gaussian processes» are old. A «Method:GP» is slow.")) == [
        "Gaussian processes"
    ]


def test_the_body_defines_an_acronym_of_the_abstract():
    body = (Block(Kind.PARAGRAPH, "We mean stochastic gradient descent (SGD)."),)
    [short] = concepts_of("«Method:SGD» converges.", blocks=body).concepts
    [spelled_out] = concepts_of("«Method:Stochastic gradient descent» converges.").concepts
    assert short.key == spelled_out.key


def test_a_vague_name_is_generic_whatever_the_model_says():
    [concept] = concepts_of("It beats «Method:existing methods».").concepts
    assert concept.type == "Generic"


def test_a_relation_within_one_concept_is_dropped():
    found = concepts_of("«Method:Kernels» help «Method:kernel».", relations=[(0, "USED_FOR", 1)])
    assert (len(found.concepts), found.relations) == (1, ())


def test_the_whole_text_is_its_paragraphs_and_captions():
    kinds = (Kind.HEADING, Kind.PARAGRAPH, Kind.TABLE, Kind.CAPTION)
    document = Document(
        "a.md", title="T", abstract="A.", blocks=tuple(Block(kind, "Text.") for kind in kinds)
    )
    assert [source.block for source in sources(document, whole_text=False)] == [None]
    assert [source.block for source in sources(document, whole_text=True)] == [None, 1, 3]


def test_opening_paragraphs_stand_in_for_a_missing_abstract():
    document = Document("a.md", blocks=tuple(Block(Kind.PARAGRAPH, f"{n} " * 300) for n in range(4)))
    head, *body = sources(document, whole_text=True)
    assert set(head.split.passage.words) == {"0", "1"}
    assert [source.block for source in body] == [2, 3]
