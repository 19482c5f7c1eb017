"""The web page, in headless Chromium."""

import re
import shutil

import pymupdf
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.drafting import SUBMISSION
from tests.service.serving import MARKUP, serving

expect.set_options(timeout=60_000)

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DROP = """([element, name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """Fails the test on a script error, a breach of the content policy, or a paper's HTML taking effect."""
    context = browser.new_context(
        viewport={"width": 1280, "height": 720},
        permissions=["clipboard-read", "clipboard-write"],
        reduced_motion="reduce",
    )
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda m: m.type == "error" and "status of 4" not in m.text and faults.append(m.text))
    yield page
    assert faults == []
    assert page.title() == "kgplatform"
    assert page.locator("main :is(script, b, img[src=x])").count() == 0
    context.close()


def visit(page, client, view=""):
    page.goto(f"{str(client.base_url).rstrip('/')}/#/{view}")


def drop(page, name, content):
    page.evaluate(DROP, [page.locator(".view:visible").element_handle(), name, list(content)])


def pick(page, option):
    page.get_by_role("radio", name=option, exact=True).check()


def test_a_dropped_pdf_gets_a_real_draft_whose_evidence_is_on_its_pages(page, library):
    with serving() as client:
        visit(page, client)
        drop(page, "submission.pdf", SUBMISSION.read_bytes())
        expect(page.locator(".steps")).to_contain_text("Loading the model")
        # The first draft on a machine downloads the model.
        expect(page.locator(".draft h1, .problem")).to_contain_text("Age-Aware Edge Pruning", timeout=900_000)
    expect(page.locator(".summary .comment").first).to_be_visible()
    page.locator(".findings .comment .text", has_text="Table 4").click()
    expect(page.locator("[data-page='2'] .mark.current").first).to_be_in_viewport()


def test_a_click_scrolls_to_the_very_words_and_the_service_has_forgotten_them(page, service, library):
    visit(page, service)
    with page.expect_response(lambda response: response.request.method == "DELETE") as deleted:
        page.get_by_label("A paper to review").set_input_files(SUBMISSION)
    assert service.get(deleted.value.url).status_code == 404

    expect(page.locator("[data-page='2']")).not_to_be_in_viewport()
    page.get_by_text("The ending is abrupt.").click()
    marks = page.locator(".mark.current")
    expect(marks.first).to_be_in_viewport()
    sheet, mark = page.locator("[data-page='2']").bounding_box(), marks.first.bounding_box()
    printed = pymupdf.open(SUBMISSION)[1]
    scale = printed.rect.width / sheet["width"]
    left, top = (mark["x"] - sheet["x"]) * scale, (mark["y"] - sheet["y"]) * scale
    words = printed.search_for("We presented")[0]
    assert (left, top) == pytest.approx((words.x0, words.y0), abs=2)


def test_comments_are_kept_edited_and_discarded_from_the_keyboard(page, service, library):
    visit(page, service)
    drop(page, "submission.pdf", SUBMISSION.read_bytes())
    expect(page.locator(".comment").first).to_be_focused()
    page.keyboard.press("k")
    page.keyboard.press("e")
    page.keyboard.type(" Indeed, kudos.")
    for key in ("Enter", "ArrowDown", "d"):
        page.keyboard.press(key)
    expect(page.locator(".tally")).to_have_text("3 of 4 checked")

    page.get_by_label("Include Recommendation").uncheck()

    # A search in between must not lose the work.
    page.get_by_role("link", name="Library").click()
    page.get_by_role("link", name="Review", exact=True).click()
    page.get_by_role("button", name="Copy review").click()
    expect(page.locator("#toast")).to_contain_text("copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "The opening is clear. Indeed, kudos." in copied
    assert re.findall("## (.*)", copied) == ["Summary", "Strengths", "Questions", "Findings"]
    assert "Look at the first entry." in copied
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "submission.review.md"
    assert download.value.path().read_text(encoding="utf-8") == copied


def test_a_file_that_cannot_be_read_is_named_with_the_cause(page, service):
    visit(page, service)
    drop(page, "<b>empty.pdf", b"")
    expect(page.get_by_role("alert")).to_have_text(re.compile("<b>empty.pdf: .*empty"))


def test_html_in_a_paper_stays_text_in_every_view(page, service, enriched):
    visit(page, service, "library")
    expect(page.locator(".papers")).to_contain_text(MARKUP)
    page.keyboard.press("/")
    page.keyboard.type("markup\n")
    expect(page.locator(".snippet mark").first).to_have_text("Markup")
    page.get_by_role("link", name="Markup").click()
    expect(page.locator(".abstract")).to_contain_text(MARKUP)
    for tab, details in (("Structure", ".element"), ("Concepts", ".details"), ("Citations", ".details")):
        pick(page, tab)
        page.get_by_role("img", name="onerror").first.focus()
        expect(page.locator(details)).to_contain_text(MARKUP)
        assert page.locator("main :is(script, b, img)").count() == 0
    page.get_by_role("button", name="Draft a review").click()
    expect(page.locator(".draft h1")).to_contain_text(MARKUP)
    page.get_by_text("The ending is abrupt.").click()
    expect(page.locator(".reader mark")).to_contain_text("These are the results of Markup <img")


def test_the_refined_graph_tells_sub_relations_and_guesses_apart(page, service, enriched):
    visit(page, service, "paper?id=<i>&tab=structure")

    def colours():
        return set(page.locator(".edge").evaluate_all("edges => edges.map(e => e.getAttribute('stroke'))"))

    expect(page.locator(".edge")).to_have_count(12)
    assert len(colours()) == 4
    pick(page, "Refined")
    expect(page.locator(".edge.inferred")).to_have_count(1)
    assert len(colours()) == page.locator(".relation").count() == 6
    page.get_by_role("button", name="Refers to 1").click()
    expect(page.locator(".edge")).to_have_count(2)


def test_the_map_is_coloured_and_leads_to_papers(page, service, enriched):
    visit(page, service, "map")
    expect(page.locator(".key")).to_contain_text("2015")
    picture = "document.querySelector('canvas').toDataURL()"
    by_year = page.evaluate(picture)
    pick(page, "Decision")
    expect(page.locator(".key li")).to_have_count(3)
    page.get_by_label("Highlight titles").fill("dense")
    page.locator(".works a").focus()
    expect(page.locator(".details")).to_contain_text("2020 · reject")
    assert page.evaluate(picture) != by_year
    page.keyboard.press("Enter")
    expect(page.locator(".paper h1")).to_have_text("Dense walks for node labels")


def test_the_console_shows_tables_graphs_and_refusals(page, service, enriched):
    visit(page, service, "console")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".network .node")).to_have_count(5)
    pick(page, "Table")
    expect(page.locator("tbody tr")).to_have_count(6)
    page.get_by_label("Cypher").fill("MATCH (n) DETACH DELETE n")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("read-only")

    page.get_by_role("button", name=re.compile("^most_cited")).click()
    expect(page.locator("tbody tr")).to_have_count(3)
    pick(page, "Graph")
    expect(page.locator(".network .link")).to_have_count(2)


def test_the_api_reference_is_drawn_from_the_description(page, service):
    page.goto(str(service.base_url.join("/docs")))
    page.get_by_text("/api/search").click()
    expect(page.get_by_text("Find paragraphs, captions and tables.")).to_be_visible()


def test_a_new_user_gives_the_token_and_is_told_what_to_do_with_an_empty_library(page, graph):
    with serving(token="a-token-for-these-tests") as client:
        visit(page, client, "library")
        page.get_by_label("Token", exact=True).press_sequentially("wrong\n")
        expect(page.get_by_role("alert")).to_contain_text("not accepted")
        page.get_by_label("Token", exact=True).press_sequentially("a-token-for-these-tests\n")
        expect(page.get_by_text("The library is empty")).to_be_visible()
        drop(page, "edges.csv", b"source,target\na,b\n")
        expect(page.locator(".figures")).to_contain_text("1citations")
        page.get_by_role("link", name="Map").click()
        expect(page.get_by_text("kgp embed citations")).to_be_visible()
