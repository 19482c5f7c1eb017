"""Papers of known structure, typeset in publishers' LaTeX templates."""

import tomllib
from pathlib import Path

TEMPLATES = tomllib.loads(Path(__file__).with_name("templates.toml").read_text(encoding="utf-8"))
