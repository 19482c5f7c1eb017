"""The entry point of `kgp`."""

from __future__ import annotations

import importlib
import logging
import sys

from kgplatform.cli.app import app
from kgplatform.cli.output import printable
from kgplatform.errors import KgpError

# Each module adds its commands to the tree as it is imported, and the help lists them in this order.
_MODULES = """
    papers review suggest serve query analysis enrich remove export db
    citations relations concepts impact reviewer reviewer_evaluation recommendation blocks references
"""
for module in _MODULES.split():
    importlib.import_module(f"kgplatform.cli.{module}")


def main() -> None:
    log = logging.getLogger("kgplatform")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(prog_name="kgp")
    except KgpError as error:
        sys.exit(f"Error: {printable(str(error))}")
