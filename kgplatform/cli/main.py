"""The entry point of `kgp`."""

from __future__ import annotations

import importlib
import logging
import pkgutil
import sys

from kgplatform import cli
from kgplatform.cli.app import app
from kgplatform.cli.output import printable
from kgplatform.errors import KgpError

# Each module adds its commands to the tree as it is imported.
for module in pkgutil.iter_modules(cli.__path__):
    importlib.import_module(f"{cli.__name__}.{module.name}")


def main() -> None:
    log = logging.getLogger("kgplatform")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(prog_name="kgp")
    except KgpError as error:
        sys.exit(f"Error: {printable(str(error))}")
