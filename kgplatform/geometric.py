"""PyTorch Geometric's layers. Import them from here, and late: it takes seconds."""

from unittest.mock import patch

import torch

# PyTorch Geometric 2.8 calls `torch.jit.script` as it is imported, which PyTorch 2.16 no longer has.
# It scripts two plain classes, which work as well unscripted.
with patch.object(torch.jit, "script", lambda definition: definition, create=True):
    import torch_geometric.nn as layers

__all__ = ["layers"]
