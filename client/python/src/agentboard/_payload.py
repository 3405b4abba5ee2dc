"""Writes a call's arguments as JSON, in full or not at all: what is left out is neither judged nor shown."""

import base64
import dataclasses
import datetime
import enum
import json
import math
import os
from collections import deque
from collections.abc import Mapping
from decimal import Decimal
from typing import Any
from uuid import UUID

from ._errors import GateDenied

# What frameworks hand to a tool beside the model's arguments, by package and class.
_CONTEXTS = {
    ("mcp", "Context"),
    ("fastmcp", "Context"),
    ("agents", "RunContextWrapper"),
    ("autogen_core", "CancellationToken"),
    ("langgraph", "ToolRuntime"),
}
_PYDANTIC_TEXTS = {("pydantic", "_BaseUrl"), ("pydantic_core", "Url")}


class _Opaque(Exception):
    """A value whose content cannot be shown."""


def placeholder(value: object) -> str:
    return f"<{type(value).__name__}, not shown>"


def encode(tool: str, arguments: Mapping[str, Any] | None) -> dict[str, Any]:
    """Returns a copy of the arguments that holds only JSON's types."""
    if arguments is not None and not isinstance(arguments, Mapping):
        raise GateDenied(tool, f"its input is a {type(arguments).__name__}; give the arguments by name, as an object")
    try:
        return _object(arguments or {}, "")
    except RecursionError:
        raise GateDenied(tool, "its input contains itself, or is nested too deeply") from None
    except _Opaque as error:
        raise GateDenied(tool, f"{error}; pass plain data, or name the argument in @gated(omit=...)") from None


def parse(tool: str, text: str) -> Any:
    """Reads the arguments that a model wrote."""
    try:
        return json.loads(text or "{}")
    except ValueError as error:
        raise GateDenied(tool, f"its input is not JSON: {error}") from None


def _object(items: Mapping[Any, Any], where: str) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, item in items.items():
        plain = _value(key, where)
        name = plain if isinstance(plain, str) else json.dumps(plain)
        if name in result:
            raise _Opaque(f"{where or 'its input'} has two keys that read as {name!r}")
        result[name] = _value(item, f"{where}.{name}" if where else name)
    return result


def _value(value: Any, where: str) -> Any:
    match value:
        case enum.Enum():
            return _value(value.value, where)
        case float() if not math.isfinite(value):
            return str(value)  # as a number, NaN would be under every limit
        case None | str() | int() | float():
            return value
        case Mapping():
            return _object(value, where)
        case list() | tuple() | deque():
            return [_value(item, where) for item in value]
        case set() | frozenset():
            return sorted((_value(item, where) for item in value), key=repr)
        case bytes() | bytearray():
            try:
                return value.decode()
            except UnicodeDecodeError:
                return {"base64": base64.b64encode(value).decode()}
        case os.PathLike():
            return os.fsdecode(value)
        case datetime.date() | datetime.time():
            return value.isoformat()
        case Decimal() | UUID() | datetime.timedelta():
            return str(value)
    return _instance(value, where)


def _instance(value: Any, where: str) -> Any:
    classes = {(kind.__module__.partition(".")[0], kind.__name__) for kind in type(value).__mro__}
    if classes & _CONTEXTS:
        return placeholder(value)
    if classes & _PYDANTIC_TEXTS:
        return str(value)
    if ("pydantic", "BaseModel") in classes:  # not model_dump, which a model can tell to hide fields
        return _object({**vars(value), **(getattr(value, "model_extra", None) or {})}, where)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return _object({field.name: getattr(value, field.name) for field in dataclasses.fields(value)}, where)
    raise _Opaque(f"{where} is a {type(value).__name__}, which cannot be shown for approval")
