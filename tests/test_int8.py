import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn

from kgplatform.int8 import FrozenProduct, Int8Linear, quantize_linears


@settings(max_examples=40)
@given(st.integers(1, 3), st.integers(0, 70), st.integers(1, 40), st.integers(1, 40), st.integers(1, 3))
def test_it_is_within_rounding_of_the_float_product(matrices, rows, inputs, outputs, threads):
    torch.manual_seed(0)
    weight, bias = torch.randn(matrices, outputs, inputs), torch.randn(matrices, outputs)
    values = torch.randn(matrices, rows, inputs)
    before = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        result = Int8Linear(weight, bias)(values)
        assert torch.get_num_threads() == threads
    finally:
        torch.set_num_threads(before)
    half_a_unit = weight.abs().amax(-1)[:, None] / 254 * values.abs().sum(-1, keepdim=True)
    assert ((result - (values @ weight.mT + bias[:, None])).abs() <= 1.02 * half_a_unit + 1e-5).all()


def test_the_largest_sums_do_not_overflow():
    assert float(Int8Linear(torch.ones(1, 4096), None)(torch.ones(4096))) == pytest.approx(4096, rel=1e-4)


def test_zeros_give_the_bias():
    assert Int8Linear(torch.zeros(2, 3), torch.tensor([1.0, 2.0]))(torch.zeros(3)).tolist() == [1, 2]


@torch.no_grad()
def test_nested_layers_are_replaced():
    torch.manual_seed(0)
    network = nn.Sequential(nn.Linear(32, 32), nn.Sequential(nn.ReLU(), nn.Linear(32, 8, bias=False)))
    values = torch.randn(2, 5, 32)
    expected = network(values)
    quantize_linears(network)
    assert not list(network.parameters())
    torch.testing.assert_close(network(values), expected, atol=0.01, rtol=0)


def test_a_frozen_product_passes_the_gradient():
    torch.manual_seed(0)
    weight, upstream = torch.randn(24, 40), torch.randn(2, 5, 24)
    values = torch.randn(2, 5, 40, requires_grad=True)
    FrozenProduct(weight)(values).backward(upstream)
    torch.testing.assert_close(values.grad, upstream @ weight, atol=0.15, rtol=0)
