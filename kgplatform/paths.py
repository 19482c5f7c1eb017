"""Where state, downloads and model weights live."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs

SHIPPED_WEIGHTS = Path(__file__).parent / "weights"


def home() -> Path:
    """The folder of one library: its database and the models trained on it."""
    chosen = os.environ.get("KGP_HOME")
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("kgplatform")


def cache() -> Path:
    """Downloads, which all homes share."""
    return platformdirs.user_cache_path("kgplatform")


def trained_model(name: str) -> Path:
    """Where `kgp train` puts a model."""
    return home() / "models" / name


def active_model(name: str) -> Path:
    """The model that the user trained, or else the one that ships."""
    trained = trained_model(name)
    return trained if trained.is_dir() else SHIPPED_WEIGHTS / name
