import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from kgplatform.ingest.concepts.byte_linear import BLOCK, ByteLinear


@settings(max_examples=30)
@given(st.integers(1, 140), st.integers(1, 5), st.integers(1, 5))
def test_it_is_close_to_float32_and_rows_are_independent(rows, inputs, outputs):
    torch.manual_seed(rows)
    linear = torch.nn.Linear(inputs * BLOCK, outputs * BLOCK).requires_grad_(False)
    values = torch.randn(rows, inputs * BLOCK) * torch.rand(rows, 1).mul(6).exp()
    layer = ByteLinear(linear.weight, linear.bias)
    result = layer(values)
    assert ((result - linear(values)).norm(dim=1) < 0.06 * linear(values).norm(dim=1)).all()
    assert torch.equal(layer(values[-1:]), result[-1:])


@pytest.mark.parametrize("weight", [1.0, -1.0, 0.0])
@pytest.mark.parametrize("value", [1.0, -1.0, 0.0])
def test_the_largest_sums_do_not_overflow(weight, value):
    layer = ByteLinear(torch.full((BLOCK, 64), weight), torch.zeros(BLOCK))
    assert layer(torch.full((1, 64), value)) == pytest.approx(64 * weight * value, rel=0.04)
