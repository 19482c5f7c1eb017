import copy

import torch
from torch import nn

from kgplatform.adapter import adapt, merged, trained_parameters


def test_it_learns_around_frozen_matrices_and_merges_into_the_plain_model():
    torch.manual_seed(0)
    plain = nn.Sequential(nn.Linear(16, 32), nn.Sequential(nn.Tanh(), nn.Linear(32, 2)))
    adapted = copy.deepcopy(plain)
    adapt(adapted, rank=4)
    values = torch.randn(64, 16)
    wanted = values[:, :2] - values[:, 2:4]
    optimizer = torch.optim.Adam(trained_parameters(adapted).values(), lr=0.02)
    for _ in range(100):
        optimizer.zero_grad()
        nn.functional.mse_loss(adapted(values), wanted).backward()
        optimizer.step()

    trained = trained_parameters(adapted)
    assert not any(name.endswith("weight") for name in trained)
    before = nn.functional.mse_loss(plain(values), wanted)
    plain.load_state_dict(merged(plain.state_dict(), trained))
    torch.testing.assert_close(plain(values), adapted.eval()(values))
    assert nn.functional.mse_loss(plain(values), wanted) < before / 20
