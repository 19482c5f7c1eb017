import json

from typer.testing import CliRunner

from kgplatform.analysis.show import show
from kgplatform.cli.main import app
from tests.papers import ADAM, LINE
from tests.small_library import TITLES


def test_a_paper_is_shown_with_all_that_hangs_on_it(small):
    view = show(small, "pruning edges")
    assert (view.id, view.year, view.decision, view.cited_by_count) == ("b", 2023, "reject", 1)
    assert [(s.text, s.level, s.page) for s in view.sections][1] == ("1.1 Outline", 2, 2)
    assert view.elements == {"Section": 3, "Paragraph": 2, "Caption": 1, "Figure": 1}
    assert [work.title for work in view.references] == [ADAM.title, LINE.title, TITLES["a"]]
    assert [work.id for work in view.cited_by] == ["c"]
    assert ("Cora", "Material") in [(concept.name, concept.type) for concept in view.concepts]
    assert [(review.rating, review.is_meta) for review in view.reviews] == [(2, False), (8, False), (1, True)]


def test_the_command_shows_a_paper_or_a_cited_work(small):
    text = CliRunner().invoke(app, ["show", "b"]).stdout
    assert text.startswith(TITLES["b"])
    assert "    1.1 Outline  (p. 2)" in text
    cited = json.loads(CliRunner().invoke(app, ["show", "Adam", "--json"]).stdout)
    assert (cited["has_text"], cited["cited_by_count"], cited["cited_by"][0]["raw"]) == (False, 3, ADAM.raw)
