"""Trained models as bytes that name their format. Reading them runs no code."""

from __future__ import annotations

from typing import TypeVar

import msgspec
from msgspec import Struct

from kgplatform.errors import KgpError

T = TypeVar("T")

_FORMAT = 1


class _Envelope(Struct):
    format: int
    content: msgspec.Raw


def pack(model: Struct) -> bytes:
    return msgspec.msgpack.encode(_Envelope(_FORMAT, msgspec.Raw(msgspec.msgpack.encode(model))))


def unpack(packed: bytes, kind: type[T], remedy: str) -> T:
    """`kind` may name only some of the fields that were packed."""
    try:
        envelope = msgspec.msgpack.decode(packed, type=_Envelope)
        if envelope.format != _FORMAT:
            raise KgpError(f"the saved model has format {envelope.format}, not {_FORMAT}; {remedy}")
        return msgspec.msgpack.decode(envelope.content, type=kind)
    except msgspec.DecodeError as error:
        raise KgpError(f"the saved model is damaged ({error}); {remedy}") from error
