"""Who may use the service: the checks of Host, Origin and token that every request passes."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kgplatform.errors import KgpError

SHORTEST_TOKEN = 16

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}
_OPEN_TO_ALL = "/api/health"


@dataclass(frozen=True)
class Access:
    # The address to listen on.
    host: str = "127.0.0.1"
    token: str | None = field(default=None, repr=False)
    # Names under which others reach the service, such as a reverse proxy's.
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        remedy = "for example: export KGP_TOKEN=$(openssl rand -hex 24)"
        if self.token is None:
            if self.names or not _is_loopback(self.host):
                reached = self.names[0] if self.names else self.host
                raise KgpError(f"others could reach the service at {reached}, so set KGP_TOKEN; {remedy}")
        elif len(self.token) < SHORTEST_TOKEN or not all("!" <= letter <= "~" for letter in self.token):
            raise KgpError(
                f"KGP_TOKEN needs {SHORTEST_TOKEN} or more ASCII characters and no spaces; {remedy}"
            )
        for name in self.names:
            if _host_name(name) != name.lower():
                raise KgpError(f"--allow-host takes a name without scheme or port, not {name!r}")

    def refusal(self, path: str, headers: Headers) -> JSONResponse | None:
        host = headers.get("host", "")
        if not self._knows(_host_name(host)):
            return _refuse(400, "The service does not answer to this host name; start it with --allow-host.")
        if not path.startswith("/api/"):
            # The page's own files hold nothing of the library, and a link to them may come from anywhere.
            return None
        same_origin = headers.get("origin") in (None, f"http://{host}", f"https://{host}")
        if not same_origin or headers.get("sec-fetch-site") not in (None, "same-origin", "none"):
            return _refuse(403, "Requests from other web sites are refused.")
        if self.token and path != _OPEN_TO_ALL:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not secrets.compare_digest(given.encode(), self.token.encode()):
                detail = "Send the service's KGP_TOKEN as `Authorization: Bearer TOKEN`."
                return _refuse(401, detail, {"WWW-Authenticate": "Bearer"})
        return None

    def _knows(self, name: str) -> bool:
        """Another site can point a name of its own at this machine, but cannot pass for an address."""
        if _is_loopback(name) or name in map(str.lower, (self.host, *self.names)):
            return bool(name)
        return self.token is not None and _address(name) is not None


class Gate:
    """Applies an `Access` before any of a request's body is read, and tells browsers to trust nothing."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app = app
        self.access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # An answer of the API may quote a submission, which must not reach the browser's disk.
                caching = "no-store" if scope["path"].startswith("/api/") else "no-cache"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        respond = self.access.refusal(scope["path"], Headers(scope=scope)) or self.app
        await respond(scope, receive, send_with_headers)


def _refuse(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, headers)


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"
