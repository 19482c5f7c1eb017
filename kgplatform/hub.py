"""Pretrained models from huggingface.co, fetched once and then read without a connection."""

from __future__ import annotations

import logging
from pathlib import Path

from kgplatform.errors import KgpError

log = logging.getLogger(__name__)

# Safetensors only: the other weight formats are pickles, or large copies of the same numbers.
_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]


def model_folder(name: str) -> Path:
    """The local folder of a hub model. `name` may itself be a folder."""
    if Path(name).is_dir():
        return Path(name)

    from huggingface_hub import snapshot_download, try_to_load_from_cache

    # The weights are fetched last, so with them in the cache the rest is there too.
    weights = try_to_load_from_cache(name, "model.safetensors") if _is_hub_name(name) else None
    if isinstance(weights, str):
        return Path(weights).parent
    log.info("Downloading the model %s (once)", name)
    try:
        snapshot_download(name, allow_patterns=_FILES[:-1], ignore_patterns=["*/*"])
        return Path(snapshot_download(name, allow_patterns=_FILES[-1:]))
    except Exception as error:  # The client's errors share no base class.
        raise KgpError(
            f"cannot download the model {name}: {error}\nCheck the name and the connection, "
            "or give a folder that holds the model."
        ) from error


def _is_hub_name(name: str) -> bool:
    from huggingface_hub.utils import HFValidationError, validate_repo_id

    try:
        validate_repo_id(name)
    except HFValidationError:
        return False
    return True
