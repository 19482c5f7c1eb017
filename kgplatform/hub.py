"""Pretrained models from huggingface.co, fetched once and then read without a connection."""

from __future__ import annotations

import logging
from pathlib import Path

from kgplatform.errors import KgpError

log = logging.getLogger(__name__)

_SETTINGS = ["*.json", "*.txt", "*.model"]
# In order of preference. Older models, such as SciBERT, have only the second, which is read as bare tensors.
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")


def model_folder(name: str) -> Path:
    """The local folder of a hub model. `name` may itself be a folder, with its weights as safetensors."""
    if Path(name).is_dir():
        if not any(Path(name).glob("*.safetensors")):
            raise KgpError(
                f"{name}: the folder has no .safetensors file, and pickled weights are never loaded"
            )
        return Path(name)

    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        # The weights are fetched last, so with them in the cache the rest is there too.
        for weights in _WEIGHTS:
            if isinstance(cached := try_to_load_from_cache(name, weights), str):
                return Path(cached).parent
        log.info("Downloading the model %s (once)", name)
        snapshot_download(name, allow_patterns=_SETTINGS, ignore_patterns=["*/*"])
        for weights in _WEIGHTS:
            if ((folder := Path(snapshot_download(name, allow_patterns=[weights]))) / weights).exists():
                return folder
    except Exception as error:  # The client's errors share no base class.
        raise KgpError(
            f"cannot download the model {name}: {error}\n"
            "Check the name and the connection, or give a folder that holds the model."
        ) from error
    raise KgpError(f"the model {name} has no {' or '.join(_WEIGHTS)}; give a folder that holds the model")
