"""Runs the commands and the Python of the docs. Each line that a page shows as output must be printed."""

import re
import shlex
from pathlib import Path

import pymupdf
import pytest
from typer.testing import CliRunner

from kgplatform.cli.main import app

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def beside_the_examples(graph, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


def follow(page):
    """Returns the commands that it ran, and the names that the Python defined."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    commands, names = [], {}
    for language, block in re.findall(r"(?ms)^```(console|python)\n(.*?)^```", text):
        if language == "python":
            exec(block, names)
            continue
        for step in re.split(r"(?m)^\$ ", block)[1:]:
            command, *shown = step.splitlines()
            result = CliRunner().invoke(app, shlex.split(command)[1:], catch_exceptions=False)
            assert result.exit_code == 0, f"{command}\n{result.output}"
            printed = [" ".join(line.split()) for line in result.stdout.splitlines()]
            for line in shown:
                pattern = ".*".join(map(re.escape, " ".join(line.split()).split("…")))
                assert any(re.fullmatch(pattern, each) for each in printed), f"{command}\n{result.output}"
            commands.append(command)
    return commands, names


def test_the_analysts_tutorial_and_the_python_page():
    commands, names = follow("tutorial-analyst.md")
    assert len(commands) > 15
    assert len(names["works"]) == len(names["network"]) == 22

    _, names = follow("python.md")
    assert names["years"]["works"].sum() == 22
    assert names["data"]["Paper"].x.shape == (5, 128)


def test_the_reviewers_tutorial_which_starts_as_the_readme_does():
    commands, _ = follow("tutorial-reviewer.md")
    assert commands[0] == "kgp review examples/submission.pdf --library examples/library"
    with pymupdf.open("reviews/submission.review.pdf") as annotated:
        assert any(page.first_annot for page in annotated)
