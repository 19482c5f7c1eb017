import json
import tempfile
from functools import partial
from pathlib import Path

import pytest

from kgplatform.service.limits import UPLOAD_BYTES
from tests.drafting import EXAMPLES, SUBMISSION
from tests.service.serving import eventually, serving
from tests.service.workshops import ScriptedWorkshop

PAPER = b"# A secret title\n\n## Abstract\n\nWe prune edges.\n\n## 1 Introduction\n\nEdges are many.\n"
COUNT = "MATCH (n) RETURN count(n) AS nodes"


def submit(client, name="paper.md", content=PAPER, **form):
    return client.post("/api/drafts", files={"file": (name, content)}, data=form)


def result(client, queued):
    assert queued.status_code == 202, queued.text
    return client.get(f"{queued.headers['Location']}/result")


def status(client, queued):
    return client.get(queued.headers["Location"]).json()


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def test_a_draft_streams_its_progress_and_leaves_nothing_behind(service, library, hold, scratch):
    before = library.read(COUNT)
    queued = submit(service, "submission.pdf", SUBMISSION.read_bytes(), view="true")
    seen = []
    with service.stream("GET", f"{queued.headers['Location']}/events") as stream:
        for line in stream.iter_lines():
            if line.startswith("data:"):
                seen.append(json.loads(line[5:]))
                if seen[-1]["steps"][-1:] == ["Writing"]:
                    # The job has its folder, and the file is out of it already.
                    assert [path.is_dir() for path in scratch.rglob("*")] == [True, True]
                    hold.unlink()
    assert seen[-1]["state"] == "done"
    assert seen[-1]["steps"] == ["Reading the paper", "Writing", "Marking the evidence"]
    drafted = result(service, queued).json()
    assert drafted["draft"]["source"] == "submission.pdf"
    assert [page["number"] for page in drafted["view"]["pages"]] == [1, 2, 3]
    assert list(scratch.iterdir()) == []
    assert library.read(COUNT) == before

    assert service.delete(queued.headers["Location"]).status_code == 204
    assert result(service, queued).status_code == 404


def test_a_full_queue_answers_429_while_the_rest_of_the_service_goes_on(service, library, hold):
    queued = [submit(service) for _ in range(3)]
    refused = submit(service)
    assert refused.status_code == 429
    assert int(refused.headers["Retry-After"]) >= 1
    assert [status(service, job)["ahead"] for job in queued] == [0, 1, 2]
    assert service.get("/api/search", params={"q": "sparse"}).json()[0]["id"] == "a/sparse"

    service.delete(queued.pop(1).headers["Location"])
    queued.append(submit(service))
    hold.unlink()
    assert [result(service, job).json()["draft"]["title"] for job in queued] == ["A secret title"] * 3


def test_a_stored_paper_is_named_by_title_and_never_by_a_file_of_the_server(service, library):
    drafted = result(
        service, service.post("/api/drafts", data={"paper": "dense walks", "view": "true"})
    ).json()
    assert drafted["draft"]["paper_id"] == "dense"
    [place] = drafted["view"]["places"][2]
    assert drafted["view"]["passages"][place["passage"]]["text"].startswith("These are the results")
    assert service.post("/api/drafts", data={"paper": str(SUBMISSION)}).status_code == 404
    assert service.post("/api/drafts").status_code == 422


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.pdf", b"", "empty"), ("a.pdf", b"plain words", "PDF"), ("a.docx", b"PK", "unknown kind of file")],
)
def test_a_bad_file_fails_its_job_under_the_name_that_was_sent(service, scratch, name, content, cause):
    detail = result(service, submit(service, name, content)).json()["detail"]
    assert detail.startswith(f"{name}: ")
    assert cause in detail
    assert str(scratch) not in detail
    assert list(scratch.iterdir()) == []


def test_a_name_cannot_lead_out_of_the_scratch_folder(service):
    for name in ("../../up.md", "..\\..\\up.md", "/up.md"):
        assert result(service, submit(service, name)).json()["draft"]["source"] == "up.md"
    assert [submit(service, name).status_code for name in ("..", "a" * 300 + ".md")] == [400, 400]


def test_an_upload_past_the_limit_is_refused(service):
    assert submit(service, content=bytes(UPLOAD_BYTES)).status_code == 413


def test_a_bug_is_logged_without_the_paper_and_a_crash_costs_only_its_job(hold_file, scratch, capfd):
    with serving(partial(ScriptedWorkshop, hold_file)) as client:
        bug, crash, sound = (submit(client, name) for name in ("bug.md", "crash.md", "paper.md"))
        assert "ValueError" in result(client, bug).json()["detail"]
        assert "ended unexpectedly" in result(client, crash).json()["detail"]
        assert result(client, sound).status_code == 200
    log = capfd.readouterr().err
    assert "workshops.py" in log
    assert "secret" not in log
    assert list(scratch.iterdir()) == []


def test_results_are_forgotten_and_a_deleted_job_cannot_block_the_queue(hold):
    with serving(partial(ScriptedWorkshop, hold), kept_seconds=1, kept_bytes=1, grace_seconds=0) as client:
        stuck = submit(client)
        eventually(lambda: "Writing" in status(client, stuck)["steps"])
        client.delete(stuck.headers["Location"])
        eventually(lambda: client.get("/api/health").json()["jobs"] == 0)

        older, newer = submit(client), submit(client)
        hold.unlink()
        assert result(client, newer).status_code == 200
        assert result(client, older).status_code == 404
        eventually(lambda: result(client, newer).status_code == 404)


def test_an_edited_draft_becomes_markdown(service):
    draft = result(service, submit(service)).json()["draft"]
    draft["strengths"][0]["text"] = "In my <own> words."
    text = service.post("/api/markdown", json=draft | {"weaknesses": []}).text
    assert "In my \\<own> words." in text
    assert "abrupt" not in text
    draft["questions"] = [{"text": "Why\n## Findings\nhere?", "kind": "question", "evidence": []}]
    shorter = service.post("/api/markdown", params={"without": "findings"}, json=draft).text
    assert "\n## Findings" not in shorter
    assert "here?" in shorter
    assert service.post("/api/markdown", json={"summary": 1}).status_code == 422


def test_a_file_gets_suggestions_without_being_stored_and_the_same_once_it_is(service, library):
    before = library.read(COUNT)
    text = PAPER.replace(b"We prune edges.", b"We study sparse attention over citation graphs.")
    found = result(service, service.post("/api/suggestions", files={"file": ("paper.md", text)})).json()
    assert found["suggestions"][0]["id"] == "a/sparse"
    assert library.read(COUNT) == before

    result(
        service, service.post("/api/ingest", files={"files": ("paper.md", text)}, data={"concepts": "none"})
    )
    stored = service.get("/api/suggestions", params={"paper": "A secret title"}).json()
    assert stored["suggestions"][0]["id"] == "a/sparse"


def test_ingest_loads_the_good_files_and_names_the_others(service, library, scratch):
    before = service.get("/api/papers").json()["total"]
    first, second = sorted(Path(EXAMPLES, "library").glob("*.pdf"))[:2]
    files = [("main.pdf", first.read_bytes()), ("main.pdf", second.read_bytes()), ("broken.pdf", b"%PDF-1.7")]
    queued = service.post("/api/ingest", files=[("files", file) for file in files], data={"concepts": "none"})
    report = result(service, queued).json()
    assert report["added"] == 2
    assert [problem["source"] for problem in report["failed"]] == ["broken.pdf"]
    assert service.get("/api/papers").json()["total"] == before + 2
    assert list(scratch.iterdir()) == []
