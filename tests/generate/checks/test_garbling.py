import pytest

from kgplatform.generate.checks.garbling import garbled


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("It adaptively adaptively prunes.", "It adaptively prunes."),
        ("It extends to other domain domains.", "It learns end to end on more and more domains."),
        ("What parts GAT and GAT?", "What parts GAT and GAT-2?"),
        ("Is GAT more effective than GAT?", "Is SEA more effective than GAT?"),
        ("The proposed layer outperforms the existing SEA.", "The proposed layer outperforms SEA-small."),
        ("It has a rate of ... per step.", "It has a low rate per step."),
        ("It prunes (as others do.", "It (a) prunes and b) sorts (as others do)."),
        ("It scores the oldest edges and then it scores the oldest nodes.", "It scores edges, then nodes."),
    ],
)
def test_slips_of_the_model_are_told_from_sound_sentences(broken, whole):
    assert garbled(broken, "SEA")
    assert garbled(whole, "SEA") is None
