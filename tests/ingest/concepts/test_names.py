import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.ingest.concepts.acronyms import find_acronyms, usual_meaning
from kgplatform.ingest.concepts.names import is_generic, name_key, tidy_name, without_kind


@pytest.mark.parametrize(
    "spellings",
    [
        ("graph neural network", "Graph Neural Networks", "graph-neural networks", "GRAPH NEURAL NETWORKS"),
        ("fine-tuning", "finetuning", "Fine tuning", "fine–tuning"),
        ("CIFAR-10", "CIFAR10", "Cifar 10"),
        ("GNN", "GNNs"),
        ("policy", "policies"),
        ("inductive bias", "inductive biases"),
        ("error analysis", "error analyses"),
        ("knowledge base", "knowledge bases"),
        ("Gaussian process", "Gaussian processes"),
        ("parallel corpus", "parallel corpora"),
        ("mixture of experts", "Mixtures-of-Experts"),
        ("naïve Bayes", "naive Bayes"),
    ],
)
def test_spellings_share_a_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


@pytest.mark.parametrize(
    "pair", [("C", "C++"), ("A", "A*"), ("NAS", "NA"), ("GPT-3.5", "GPT-35"), ("generator", "generation")]
)
def test_different_names_keep_apart(pair):
    assert name_key(pair[0]) != name_key(pair[1])


@given(st.lists(st.sampled_from(["sparse", "kernel", "matrices", "tree", "losses"]), min_size=1, max_size=5))
def test_case_and_hyphens_never_change_a_key(words):
    assert name_key(" ".join(words)) == name_key("-".join(words).title())


@given(st.text(alphabet="aB s()[]{}$\\*_-.1é"))
def test_any_text_can_be_named(text):
    assert " " not in name_key(without_kind(tidy_name(text)), find_acronyms([text]))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("the _kernel_\ntrick [12]", "kernel trick"),
        (r"\textbf{S}parse coding", "Sparse coding"),
        (r"\(\beta\)-VAE", "β-VAE"),
        ("A* search", "A* search"),
        ("ImageNet dataset", "ImageNet"),
        ("PPO algorithm", "PPO"),
        ("RL algorithms", "RL algorithms"),
        ("object detection tasks", "object detection"),
        ("language model", "language model"),
    ],
)
def test_names_are_tidied(text, name):
    assert without_kind(tidy_name(text)) == name


def test_generic_names():
    assert all(map(is_generic, ["our method", "state-of-the-art baselines", "real-world datasets", "it"]))
    assert not any(map(is_generic, ["kernel methods", "accuracy", "BERT"]))


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("We study graph neural networks (GNNs).", {"GNN": "graph neural networks"}),
        ("We use deep data augmentation (DDA) here.", {"DDA": "deep data augmentation"}),
        ("It is _Low-Rank Adaptation_ (LoRA).", {"LoRA": "Low-Rank Adaptation"}),
        ("We present TAP (Tree of Annotated Paths).", {"TAP": "Tree of Annotated Paths"}),
        ("On two data sets (MNIST) it works.", {}),
        ("A good score (see below).", {}),
    ],
)
def test_acronyms_are_found(text, meanings):
    assert find_acronyms([text]) == meanings


def test_an_acronym_has_a_usual_meaning_only_if_papers_agree():
    assert usual_meaning({"one": 9, "other": 1}) == "one"
    assert usual_meaning({"one": 2, "other": 1}) is None
    assert usual_meaning({}) is None
