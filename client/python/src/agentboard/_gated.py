"""The gate for single functions."""

import functools
import inspect
from collections.abc import AsyncGenerator, Callable, Collection, Generator, Mapping
from typing import Any, TypeVar, cast, overload

from ._errors import GateDenied
from ._payload import placeholder
from ._session import current

F = TypeVar("F", bound=Callable[..., Any])
Summary = str | Callable[[dict[str, Any]], str] | None
_Describe = Callable[..., tuple[str, dict[str, Any], None, str | None]]


def check(
    tool: str, payload: Mapping[str, Any] | None = None, role: str | None = None, summary: str | None = None
) -> None:
    """Returns if the call may run, which can mean waiting for a person, and otherwise raises GateDenied."""
    current().check(tool, payload, role, summary)


async def acheck(
    tool: str, payload: Mapping[str, Any] | None = None, role: str | None = None, summary: str | None = None
) -> None:
    """As `check`. Cancelling it withdraws the request."""
    await current().acheck(tool, payload, role, summary)


@overload
def gated(tool_name: F, /) -> F: ...
@overload
def gated(tool_name: str | None = None, summary: Summary = None, *, omit: Collection[str] = ()) -> Callable[[F], F]: ...
def gated(tool_name: Any = None, summary: Summary = None, *, omit: Collection[str] = ()) -> Any:
    """Lets a function run only if the gate allows the call; otherwise the call raises GateDenied.

    The tool is named after the function by default, and its input is every argument by name, defaults included.
    `summary` is a note for the approver, or a function from that input to one. Of the arguments in `omit`, only
    the type is judged and shown. A generator is gated when its first item is asked for.
    """
    if tool_name is not None and not isinstance(tool_name, str):
        return gated()(tool_name)

    def decorate(function: F) -> F:
        if not (inspect.isfunction(function) or inspect.ismethod(function)):
            raise TypeError(f"@gated got a {type(function).__name__}; put it directly above def, below the others")
        describe = _describer(function, tool_name or function.__name__, summary, omit)
        return cast(F, functools.wraps(function)(_wrapper(function, describe)))

    return decorate


def _describer(function: Callable[..., Any], tool: str, summary: Summary, omit: Collection[str]) -> _Describe:
    signature = inspect.signature(function)
    omitted = {omit} if isinstance(omit, str) else set(omit)
    if unknown := omitted - set(signature.parameters):
        raise TypeError(f"omit names {', '.join(sorted(unknown))}, which {function.__name__} does not take")
    owner = function.__qualname__.rpartition(".")[0]
    first = next(iter(signature.parameters), None)
    receiver = first if first in ("self", "cls") and owner and not owner.endswith("<locals>") else None

    def describe(*args: Any, **kwargs: Any) -> tuple[str, dict[str, Any], None, str | None]:
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        payload: dict[str, Any] = {}
        for name, value in bound.arguments.items():
            if name in omitted:
                payload[name] = placeholder(value)
            elif signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD:
                if twice := payload.keys() & value.keys():
                    raise GateDenied(tool, f"two of its arguments are named {min(twice)}")
                payload |= value
            elif name != receiver:
                payload[name] = value
        return tool, payload, None, summary(payload) if callable(summary) else summary

    return describe


def _wrapper(function: Callable[..., Any], describe: _Describe) -> Callable[..., Any]:
    """Returns a function of the same kind, which is how frameworks tell how to call it."""

    def plain(*args: Any, **kwargs: Any) -> Any:
        check(*describe(*args, **kwargs))
        return function(*args, **kwargs)

    def generator(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
        return (yield from plain(*args, **kwargs))

    async def coroutine(*args: Any, **kwargs: Any) -> Any:
        await acheck(*describe(*args, **kwargs))
        return await function(*args, **kwargs)

    async def async_generator(*args: Any, **kwargs: Any) -> AsyncGenerator[Any, Any]:
        await acheck(*describe(*args, **kwargs))
        inner = function(*args, **kwargs)
        step = inner.asend(None)
        while True:  # there is no "yield from" for these
            try:
                item = await step
            except StopAsyncIteration:
                return
            try:
                step = inner.asend((yield item))
            except GeneratorExit:
                await inner.aclose()
                raise
            except BaseException as error:
                step = inner.athrow(error)

    if inspect.isasyncgenfunction(function):
        return async_generator
    if inspect.iscoroutinefunction(function):
        return coroutine
    return generator if inspect.isgeneratorfunction(function) else plain
