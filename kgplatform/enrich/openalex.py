"""OpenAlex's API through PyAlex, within its documented limits."""

from __future__ import annotations

import logging
import os
import re
import time
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote_plus

import msgspec
import pyalex
import requests
from pyalex.api import AlexConfig, OpenAlexAuth, QueryError
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from kgplatform.document import Document
from kgplatform.errors import KgpError
from kgplatform.ingest.records import openalex

log = logging.getLogger(__name__)

ADDRESS = "https://api.openalex.org"
# Both the most values in a filter and the most results on a page.
_MOST_VALUES = 100
# An address may have 4,094 bytes, which must also hold the fields and a cursor.
_MOST_FILTER_BYTES = 3300
_MOST_TITLE_BYTES = 600
_CANDIDATES = 10
# Half of the hundred requests a second that are allowed.
_SECONDS_BETWEEN = 0.02
_TIMEOUT_SECONDS = 30
_ATTEMPTS = 6
_FIRST_WAIT_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 60
_CREDITS_OF_A_SEARCH = 10
_FIELDS = [
    *("id", "ids", "doi", "title", "publication_year", "authorships", "primary_location", "locations"),
    *("abstract_inverted_index", "referenced_works", "cited_by_count"),
]
# These join or negate the values of a filter, and cannot be escaped.
_FILTER_SYNTAX = re.compile(r"[,|+!\s]")


class Stopped(KgpError):
    """OpenAlex will answer no more for now."""


class _Session(requests.Session):
    """PyAlex has no timeout, and ignores its own setting for the address."""

    def __init__(self, address: str, key: str | None) -> None:
        super().__init__()
        self.address = address
        self.requests = 0
        self._auth = OpenAlexAuth(AlexConfig(pyalex.config, api_key=key, email=None))
        self._last = 0.0

    def get(self, url: Any, **_: Any) -> requests.Response:  # type: ignore[override]
        time.sleep(max(0.0, self._last + _SECONDS_BETWEEN - time.monotonic()))
        self._last = time.monotonic()
        self.requests += 1
        return super().get(
            self.address + url.removeprefix(ADDRESS), auth=self._auth, timeout=_TIMEOUT_SECONDS
        )


class Works(pyalex.Works):
    """PyAlex takes the endpoint from the name of the class."""

    def __init__(self, session: _Session) -> None:
        super().__init__()
        self._session = session

    def _get_from_url(self, url: str, session: object = None) -> Any:
        retrying = Retrying(
            retry=retry_if_exception(_is_passing),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=_wait,
            reraise=True,
        )
        try:
            return retrying(super()._get_from_url, url, self._session)
        except (requests.RequestException, ValueError, LookupError, TypeError) as error:
            if _status(error) == 404 and isinstance(self.params, str):
                return None
            raise Stopped(_explanation(error, self._session.address)) from error


class OpenAlex:
    """At `OPENALEX_URL` if that is set, with `OPENALEX_API_KEY` if that is."""

    def __init__(self) -> None:
        self.address = (os.environ.get("OPENALEX_URL") or ADDRESS).rstrip("/")
        key = os.environ.get("OPENALEX_API_KEY", "").strip() or None
        if key and not re.fullmatch(r"[!-~]+", key):
            raise KgpError("OPENALEX_API_KEY holds a space or a character that no key has")
        self.has_key = key is not None
        self.session = _Session(self.address, key)

    def by_identifiers(self, keys: Sequence[str]) -> Iterator[tuple[list[str], list[Document]]]:
        """A request at a time, the "doi:..." or "openalex:..." keys that it asked for and the answer."""
        for scheme in ("openalex", "doi"):
            values = [key.partition(":")[2] for key in keys if key.startswith(f"{scheme}:")]
            for batch in _batches([value for value in values if not _FILTER_SYNTAX.search(value)]):
                yield [f"{scheme}:{value}" for value in batch], list(self._filtered(scheme, batch))
            for value in filter(_FILTER_SYNTAX.search, values):
                record = Works(self.session)[f"{scheme}:{value}"]
                yield [f"{scheme}:{value}"], _documents([record] if record else [])

    def by_title(self, title: str) -> list[Document]:
        # Punctuation and a capital AND, OR or NOT are operators.
        words = " ".join(re.findall(r"[^\W_]+(?:['’.][^\W_]+)*", title.lower()))
        if len(encoded := words.encode()) > _MOST_TITLE_BYTES:
            words = encoded[:_MOST_TITLE_BYTES].decode(errors="ignore").rsplit(" ", 1)[0]
        return _documents(Works(self.session).search(words).select(_FIELDS).get(per_page=_CANDIDATES))

    def _filtered(self, name: str, values: list[str]) -> Iterator[Document]:
        """Several works can have one DOI, so a hundred values may fill more than a page."""
        query = Works(self.session).filter_or(**{name: values}).select(_FIELDS)
        seen = 0
        for page in query.paginate(per_page=_MOST_VALUES):
            yield from _documents(page)
            # The last cursor only leads to an empty page, which would be charged for.
            if not page or (seen := seen + len(page)) >= page.meta["count"]:
                return


def _batches(values: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for value in values:
        length = len(quote_plus(value)) + len("%7C")
        if batch and (len(batch) == _MOST_VALUES or size + length > _MOST_FILTER_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(value)
        size += length
    if batch:
        yield batch


def _documents(records: Sequence[dict[str, Any]]) -> list[Document]:
    documents = []
    for record in records:
        try:
            documents += openalex.read(dict(record), "OpenAlex")
        except msgspec.ValidationError as error:
            log.warning("Passed over OpenAlex's record %s: %s", record.get("id"), error)
    return documents


def _status(error: BaseException) -> int | None:
    response = getattr(error, "response", None)
    return None if response is None else response.status_code


def _header(error: BaseException | None, name: str) -> int | None:
    response = getattr(error, "response", None)
    value = "" if response is None else response.headers.get(name, "")
    return int(value) if value.isdecimal() else None


def _is_budget_spent(error: BaseException) -> bool:
    """429 is the answer both to too many requests in a second, and to too many in a day."""
    left = _header(error, "X-RateLimit-Remaining")
    is_long_wait = (_header(error, "Retry-After") or 0) > _LONGEST_WAIT_SECONDS
    return _status(error) == 429 and (is_long_wait or (left is not None and left < _CREDITS_OF_A_SEARCH))


def _is_passing(error: BaseException) -> bool:
    if status := _status(error):
        return (status in (403, 429) or status >= 500) and not _is_budget_spent(error)
    broken = (requests.Timeout, requests.ConnectionError, requests.exceptions.ChunkedEncodingError)
    return isinstance(error, broken)


def _wait(state: RetryCallState) -> float:
    asked = _header(state.outcome.exception() if state.outcome else None, "Retry-After")
    seconds = min(
        max(asked or 0, _FIRST_WAIT_SECONDS * 2 ** (state.attempt_number - 1)), _LONGEST_WAIT_SECONDS
    )
    log.info("No answer from OpenAlex; trying again in %g s", seconds)
    return seconds


def _explanation(error: Exception, address: str) -> str:
    if _is_budget_spent(error):
        seconds = _header(error, "X-RateLimit-Reset") or _header(error, "Retry-After")
        when = f"in {seconds / 3600:.1f} hours" if seconds else "at midnight UTC"
        return f"today's OpenAlex budget is spent; it is renewed {when}"
    if _status(error) == 401 or (isinstance(error, QueryError) and "API key" in str(error)):
        return "OpenAlex refused the key; set OPENALEX_API_KEY to one from openalex.org/settings/api"
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"OpenAlex answered {_status(error)}: {error.response.text[:200]}"
    if isinstance(error, QueryError):
        return f"OpenAlex refused a request: {error}"
    if isinstance(error, requests.RequestException) and not isinstance(error, requests.JSONDecodeError):
        return f"cannot reach OpenAlex at {address} ({type(error).__name__})"
    return f"{address} does not answer as OpenAlex does"
