import pickle

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from kgplatform.document import Block, Kind
from kgplatform.embed.impact.graphs import blinded, paper_graph
from kgplatform.structure import primitive_edges
from tests.embed.invented_papers import invented_paper, refiner


def test_a_camera_ready_copy_gives_the_same_graph_as_the_submission():
    submission = invented_paper(0)
    thanks = (
        Block(Kind.HEADING, "Acknowledgements", level=1),
        Block(Kind.PARAGRAPH, "We thank our funders."),
    )
    first = replace(
        submission.blocks[-3],
        text=f"{submission.blocks[-3].text} Published as a conference paper at ICLR 2017",
    )
    blocks = (*submission.blocks[:-3], first, *submission.blocks[-2:], *thanks)
    final = replace(submission, authors=("Author One",), decision="accept", citation_count=999, blocks=blocks)

    one, other = (vars(paper_graph(paper, refiner(), 48)) for paper in (submission, final))
    assert (one.pop("words") != other.pop("words")).nnz == 0
    assert all(np.array_equal(one[name], other[name]) for name in one)


def test_edges_survive_the_removal_of_a_block_before_them():
    paper = invented_paper(0)
    assert paper.blocks[7].cross_references == ()
    blocks = (*paper.blocks[:7], Block(Kind.PARAGRAPH, "Anonymous authors"), *paper.blocks[8:])

    def pointing(document):
        return [
            (document.blocks[head].text, document.blocks[tail].label)
            for head, relation, tail in primitive_edges(document)
            if relation in ("CAPTIONS", "REFERS_TO")
        ]

    shorter = blinded(replace(paper, blocks=blocks))
    assert len(shorter.blocks) == len(paper.blocks) - 1
    assert pointing(shorter) == pointing(paper)


@settings(max_examples=20)
@given(st.integers(0, 20), st.integers(2, 60))
def test_every_element_has_a_node_in_reading_order(sections, max_nodes):
    paper = paper_graph(invented_paper(1, sections), refiner(), max_nodes)
    assert len(paper.nodes) == min(max_nodes, 1 + 6 * sections)
    assert np.isfinite(paper.nodes).all()
    assert set(np.diff(paper.node_of_end)) <= {0, 1}


def test_a_paper_with_thousands_of_elements_stays_small():
    paper = paper_graph(invented_paper(0, sections=800), refiner(), 48)
    assert len(pickle.dumps(paper)) < 300_000
