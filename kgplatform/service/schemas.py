"""The package's msgspec records as HTTP bodies, and in the OpenAPI description."""

from __future__ import annotations

from typing import Any

import msgspec
from starlette.responses import Response

_REFERENCE = "#/components/schemas/{name}"
_JSON = "application/json"
# A schema stands in the description as this key until all types are known, since namesakes need longer names.
_PENDING = "x-record"
_TYPES: list[Any] = []


class Fault(msgspec.Struct):
    """What went wrong, and what to do."""

    detail: str


class RecordResponse(Response):
    media_type = _JSON

    def render(self, content: Any) -> bytes:
        """Bytes are JSON already."""
        return content if isinstance(content, bytes) else msgspec.json.encode(content)


def body(*kinds: Any, media_type: str = _JSON) -> dict[str, Any]:
    """Describes a body that is of one of these types."""
    options = [{_PENDING: index} for index, _ in enumerate(kinds, len(_TYPES))]
    _TYPES.extend(kinds)
    return {"content": {media_type: {"schema": {"anyOf": options} if options[1:] else options[0]}}}


def returns(*kinds: Any, status: int = 200) -> dict[int | str, dict[str, Any]]:
    return {status: body(*kinds), "default": {"description": "An error", **body(Fault)}}


def with_records(description: dict[str, Any]) -> dict[str, Any]:
    """The description, with the schemas that `body` promised."""
    schemas, components = msgspec.json.schema_components(_TYPES, ref_template=_REFERENCE)

    def filled(part: Any) -> Any:
        if isinstance(part, dict):
            return schemas[part[_PENDING]] if _PENDING in part else {k: filled(v) for k, v in part.items()}
        return list(map(filled, part)) if isinstance(part, list) else part

    description = filled(description)
    description.setdefault("components", {}).setdefault("schemas", {}).update(components)
    return description
