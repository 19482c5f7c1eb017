import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.generate.checks.names import find_name


@pytest.mark.parametrize(
    ("remark", "real", "invented"),
    [
        ("{} is hard to read.", "Table 1", "Table 2"),
        ("{} is hard to read.", "Tab. I", "Figure 1"),
        ("{} are hard to read.", "Sections 1 and 2", "Sections 1 and 3"),
        ("{} is hard to read.", "Section 2", "Eq. (2)"),
        ("{} is hard to read.", "The text", "line 12"),
        ("The gain of {}% on citation networks is small.", "3.5", "5.3"),
        ("A gradient norm of {} seems odd.", "5", "701"),
        ("A {} of 5 seems odd.", "gradient norm", "batch size"),
        ("The appeal to {} is weak.", "DeepWalk", "Node2Vec"),
        ("The appeal to {} is weak.", "GPT-3.5", "GPT-3"),
        ("The appeal to {} is weak.", "CIFAR10", "CIFAR-100"),
        ("The appeal to {} is weak.", "SEA-based layers", "CLIP"),
        ("The appeal to {} is weak.", "Perozzi et al.", "Kipf et al."),
        ("The appeal to {} is weak.", "Sparse Edge Attention", "Sparse Graph Attention"),
        ("The {} is unclear.", "sparse edge attention (SEA)", "sparse embedding attention (SEA)"),
        ("The {} datasets are small.", "3", "five"),
        ('The term "{}" is vague.', "local degree", "global degree"),
        ("Tasks such as {} are hard.", "link prediction", "speech recognition"),
    ],
)
def test_a_remark_may_name_only_what_the_paper_has(checker, remark, real, invented):
    assert checker.objection("weaknesses", remark.format(real)) is None
    assert checker.objection("weaknesses", remark.format(invented)).check == "invented"


@given(
    st.from_regex(r"[A-Z]{2,4}[a-z]{0,3}", fullmatch=True),
    st.integers(1, 99),
    st.sampled_from(["", " ", "-"]),
)
def test_a_name_is_found_however_it_is_joined_but_not_inside_another(letters, number, joint):
    name = f"{letters}-{number}"
    assert find_name(name, f"on ({letters}{joint}{number}).")
    assert not find_name(name, f"on {letters}{joint}{number}0 or X{name} or {name}.5")
