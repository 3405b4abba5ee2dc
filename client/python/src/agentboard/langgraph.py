"""The adapter for LangGraph, and for any other LangChain runnable."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import LLMResult
from langchain_core.runnables import Runnable
from langgraph.prebuilt.tool_node import ToolInvocationError

from ._call import Call
from ._errors import GateDenied
from ._session import Usage, current

R = TypeVar("R", bound=Runnable[Any, Any])


def govern(graph: R) -> R:
    """Returns a copy of a compiled graph in which every tool and model call passes the gate, in subgraphs too."""
    return cast(R, graph.with_config(callbacks=list(_HANDLERS)))


class _ToolDenied(GateDenied, ToolInvocationError):
    """Of all errors, a ToolNode by default hands only this kind to the model."""

    @property
    def message(self) -> str:  # type: ignore[override]
        return str(self)


@contextmanager
def _for_the_model() -> Iterator[None]:
    try:
        yield
    except GateDenied as denial:
        raise _ToolDenied(denial.tool, denial.reason) from None


def _call(serialized: dict[str, Any], text: str, inputs: dict[str, Any] | None) -> tuple[str, dict[str, Any]]:
    return serialized["name"], {"input": text} if inputs is None else inputs


# It takes two handlers. In a synchronous run, LangChain drops the errors of an async handler, which it awaits last.
# In an async run, a synchronous handler could not be cancelled. So whichever comes first asks the gate, and
# leaves the run's id here for the other to remove.
_asked: set[UUID] = set()


def _already_asked(run_id: UUID) -> bool:
    found = run_id in _asked
    _asked.discard(run_id)
    return found


class _Handler(BaseCallbackHandler):
    raise_error = True  # or else an error is logged, and the tool runs
    run_inline = True


class _AsyncGate(_Handler):
    async def on_tool_start(
        self, serialized: Any, input_str: str, *, run_id: UUID, inputs: dict[str, Any] | None = None, **_: Any
    ) -> None:
        if not _already_asked(run_id):
            with _for_the_model():
                await current().acheck(*_call(serialized, input_str, inputs))
            _asked.add(run_id)

    async def on_llm_start(self, *_: Any, run_id: UUID, **__: Any) -> None:
        if not _already_asked(run_id):
            await current().acheck_budget()
            _asked.add(run_id)

    on_chat_model_start = on_llm_start


class _SyncGate(_Handler):
    def __init__(self) -> None:
        self._waiting: dict[Call, UUID | None] = {}
        self._cancelled: deque[UUID] = deque(maxlen=1024)  # for a thread that starts just too late

    def on_tool_start(
        self, serialized: Any, input_str: str, *, run_id: UUID, inputs: dict[str, Any] | None = None, **more: Any
    ) -> None:
        if _already_asked(run_id):
            return
        _asked.add(run_id)
        with _for_the_model(), current()._passage(*_call(serialized, input_str, inputs)) as call:
            self._waiting[call] = node = more.get("parent_run_id")
            try:
                if node in self._cancelled.copy():
                    call.abandon()
                call.wait()
            finally:
                del self._waiting[call]

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        """An async run calls a synchronous tool in a thread, which cancelling the run does not reach."""
        if not isinstance(error, Exception):
            self._cancelled.append(run_id)
            for call, node in self._waiting.copy().items():
                if node == run_id:
                    call.abandon()

    def on_llm_start(self, *_: Any, run_id: UUID, **__: Any) -> None:
        if not _already_asked(run_id):
            _asked.add(run_id)
            current().check_budget()

    on_chat_model_start = on_llm_start


class _Meter(BaseCallbackHandler):
    def on_llm_end(self, response: LLMResult, **_: Any) -> None:
        for candidates in response.generations:
            message = getattr(candidates[0], "message", None) if candidates else None  # each has the same totals
            # LangChain gives an answer from its own cache a total_cost of 0.
            if message and (used := getattr(message, "usage_metadata", None)) and used.get("total_cost") != 0:
                details = used.get("input_token_details") or {}
                cached = details.get("cache_read") or 0, details.get("cache_creation") or 0
                model = message.response_metadata.get("model_name") or message.response_metadata.get("model")
                current().report(Usage.of_totals(used["input_tokens"], used["output_tokens"], *cached), model)


_HANDLERS = _AsyncGate(), _SyncGate(), _Meter()
