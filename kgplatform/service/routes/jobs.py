"""Drafts, ingests and suggestions for a file: long work that is queued, followed and collected."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Depends, File, Form, HTTPException, Query, Request, Response, UploadFile
from fastapi.sse import EventSourceResponse, ServerSentEvent

from kgplatform.generate.draft import Draft
from kgplatform.generate.markdown import to_markdown
from kgplatform.ingest.loading import IngestReport
from kgplatform.ingest.scope import ConceptScope
from kgplatform.service import tasks
from kgplatform.service.jobs import Job, JobStatus
from kgplatform.service.limits import UPLOAD_BYTES
from kgplatform.service.routes.shared import LONGEST_TEXT, Parts, Service, stored_paper
from kgplatform.service.schemas import Fault, RecordResponse, body, returns
from kgplatform.service.uploads import Upload, safe_name
from kgplatform.service.worker import Task
from kgplatform.suggestions import Suggestions

router = APIRouter(tags=["Jobs"])

Section = Literal[
    "summary", "strengths", "weaknesses", "questions", "findings", "recommendation", "not_checked"
]

_queues = partial(
    router.post,
    status_code=202,
    max_body_size=UPLOAD_BYTES,
    responses=returns(JobStatus, status=202)
    | {429: {"description": "The queue is full; Retry-After says when to try again.", **body(Fault)}},
)


async def _job(service: Service, job_id: str) -> Job:
    if job := service.jobs.get(job_id):
        return job
    minutes = service.limits.kept_seconds / 60
    raise HTTPException(404, f"There is no such job. A result is kept for {minutes:g} minutes at most.")


KnownJob = Annotated[Job, Depends(_job)]


@_queues("/drafts")
async def draft_a_review(
    service: Service,
    file: Annotated[UploadFile | None, File(description="A paper. It is never stored.")] = None,
    paper: Annotated[
        str | None, Form(max_length=LONGEST_TEXT, description="Or a stored paper's id or title.")
    ] = None,
    view: Annotated[bool, Form(description="Also give its pages, and where the evidence is.")] = False,
) -> Response:
    """The job's result is a `Drafted`, whose `draft` is what `kgp review --json` prints."""
    subject: Upload | str
    if file and not paper:
        subject = await _upload(file)
    elif paper and not file:
        subject = await asyncio.to_thread(stored_paper, service, paper)
    else:
        raise HTTPException(422, "Send a form with either `file` or `paper`.")
    return _queued(service, partial(tasks.draft, paper=subject, with_view=view))


@_queues("/ingest")
async def ingest_files(
    service: Service,
    files: Annotated[list[UploadFile], File(description="In any format that `kgp ingest` reads.")],
    concepts: Annotated[ConceptScope, Form(description="What to extract them from.")] = ConceptScope.ABSTRACT,
) -> Response:
    """The job's result is an `IngestReport`. A file that fails is named there, and the others are loaded."""
    uploads = [await _upload(file) for file in files]
    return _queued(service, partial(tasks.ingest, uploads=uploads, concepts=concepts))


@_queues("/suggestions")
async def suggest_for_a_file(
    service: Service,
    file: Annotated[UploadFile, File(description="A paper. It is never stored.")],
    limit: Annotated[int, Form(ge=1, le=200)] = 20,
) -> Response:
    """The job's result is a `Suggestions`: related work that the paper does not cite."""
    return _queued(service, partial(tasks.suggestions, upload=await _upload(file), limit=limit))


@router.get("/jobs/{job_id}", responses=returns(JobStatus))
async def read_a_job(service: Service, job: KnownJob) -> Response:
    return RecordResponse(service.jobs.status(job))


@router.get("/jobs/{job_id}/events", response_class=EventSourceResponse)
async def follow_a_job(service: Service, job: KnownJob) -> AsyncIterator[ServerSentEvent]:
    """Server-sent events, each with a `JobStatus` as its data. The stream ends when the job does."""
    async for status in service.jobs.follow(job):
        yield ServerSentEvent(data=msgspec.to_builtins(status))


@router.get("/jobs/{job_id}/result", responses=returns(tasks.Drafted, IngestReport, Suggestions))
async def collect_a_result(service: Service, job: KnownJob) -> Response:
    """Waits until the job is over. For one that failed, the answer is 422 with the cause."""
    async for _ in service.jobs.follow(job):
        pass
    if job.state == "deleted":
        raise HTTPException(404, "The job was deleted.")
    if job.state == "failed":
        raise HTTPException(422, job.error)
    return RecordResponse(job.result)


@router.delete("/jobs/{job_id}", status_code=204)
async def delete_a_job(service: Service, job: KnownJob) -> None:
    """Cancels it, or forgets its result."""
    service.jobs.delete(job)


@router.post(
    "/markdown",
    response_class=Response,
    responses={200: body(str, media_type="text/markdown")},
    openapi_extra={"requestBody": {"required": True, **body(Draft)}},
)
async def format_a_draft(
    request: Request,
    without: Annotated[list[Section] | None, Query(description="Sections to leave out.")] = None,
) -> Response:
    """A `Draft`, edited or not, as Markdown for a review form. Nothing is kept."""
    try:
        draft = msgspec.json.decode(await request.body(), type=Draft)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise HTTPException(422, f"This is not a draft: {error}") from error
    # Only a heading can start a line so, since all other text is escaped.
    opening, *sections = to_markdown(draft).split("\n## ")
    kept = (
        text for text in sections if text.partition("\n")[0].lower().replace(" ", "_") not in (without or ())
    )
    return Response("\n## ".join([opening, *kept]), media_type="text/markdown")


async def _upload(file: UploadFile) -> Upload:
    return Upload(safe_name(file.filename), await file.read())


def _queued(service: Parts, task: Task) -> Response:
    job = service.jobs.submit(task)
    return RecordResponse(service.jobs.status(job), 202, {"Location": f"/api/jobs/{job.id}"})
