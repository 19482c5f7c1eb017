import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from kgplatform.cli.main import app

ROOT = Path(__file__).parents[2]


def commands(command=None, name="kgp"):
    command = command or get_command(app)
    if not hasattr(command, "commands"):
        yield name, command
    for child_name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {child_name}")


@pytest.mark.parametrize(
    ("name", "command"), list(commands()), ids=lambda value: value if isinstance(value, str) else ""
)
def test_every_command_has_an_example_and_is_in_the_docs_with_its_options(name, command):
    assert name in command.help
    pages = [
        text for page in (ROOT / "docs").glob("*.md") if name in (text := page.read_text(encoding="utf-8"))
    ]
    assert pages
    options = [option for parameter in command.params for option in parameter.opts if option.startswith("--")]
    assert [option for option in options if not any(option in page for page in pages)] == []


def test_help_imports_nothing_heavy():
    script = "import sys, kgplatform.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"torch", "numpy", "neo4j", "pymupdf", "rich", "transformers"} & set(loaded.split())
