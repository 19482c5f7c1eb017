"""A local stand-in for api.openalex.org/works, strict about all that its documentation lays down.

A key goes in `api_key` or a bearer header. A filter takes 100 values, a page 100 results and an address 4,094
bytes. A single work is free, a list costs 1 credit and a search 10; past the day's credits the answer is 429.
"""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

KEY = "a-test-key"


def work(number, title, author, year, doi=None, cites=(), count=0, abstract="An abstract."):
    return {
        "id": f"https://openalex.org/W{number}",
        "ids": {},
        "doi": doi and f"https://doi.org/{doi}",
        "title": title,
        "publication_year": year,
        "authorships": [{"author": {"display_name": author}}],
        "primary_location": {"source": {"display_name": "Journal of Mocks"}},
        "locations": [],
        "abstract_inverted_index": {word: [at] for at, word in enumerate(abstract.split())},
        "referenced_works": [f"https://openalex.org/W{cited}" for cited in cites],
        "cited_by_count": count,
    }


class MockOpenAlex(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.works = []
        self.credits = 10_000
        # Statuses to answer with before anything else; None drops the connection.
        self.faults = []
        self.requests = []
        self.keys = []

    def answer(self, target):
        if len(self.address + target) > 4094:
            return 400, {"error": "Request URL too long", "message": "over the 4094-byte limit"}
        url = urlsplit(target)
        query = {name.replace("-", "_"): value for name, value in parse_qsl(url.query)}
        if url.path != "/works":
            found = self._having("doi", [unquote(url.path).removeprefix("/works/doi:")])
            return (200, found[0]) if found else (404, {"error": "Not found"})
        name, _, values = query.get("filter", "").partition(":")
        size, start = int(query.get("per_page", 25)), int(query.get("cursor", "*").replace("*", "0"))
        if (
            size > 100
            or values.count("|") >= 100
            or re.search(r'[,*?"()]|\b(AND|OR|NOT)\b', values + query.get("search", ""))
        ):
            return 400, {"error": "Invalid query parameters error.", "message": "past a limit, or bad syntax"}
        cost = 10 if "search" in query else 1
        if cost > self.credits:
            return 429, {"error": "Rate limit exceeded"}
        self.credits -= cost
        if "search" in query:
            words = set(query["search"].split())
            found = [work for work in self.works if words <= set(re.findall(r"\w+", work["title"].lower()))]
        else:
            found = self._having({"openalex": "id", "doi": "doi"}[name], values.split("|"))
        page = [
            {field: work[field] for field in query["select"].split(",")}
            for work in found[start : start + size]
        ]
        return 200, {
            "meta": {"count": len(found), "next_cursor": str(start + size) if page else None},
            "results": page,
        }

    def _having(self, field, values):
        return [work for work in self.works if (work[field] or "").split("/", 3)[-1] in values]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        key = self.headers.get("Authorization", "").removeprefix("Bearer ")
        server.requests.append(unquote(self.path))
        server.keys.append(key)
        if server.faults:
            status, body = server.faults.pop(0), {"error": "A fault"}
        elif key not in ("", KEY):
            status, body = 401, {"error": "Invalid or missing API key"}
        else:
            status, body = server.answer(self.path)
        if status:
            self.send_response(status)
            self.send_header("X-RateLimit-Remaining", server.credits)
            self.send_header("X-RateLimit-Reset", 43200)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
