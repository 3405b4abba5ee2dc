"""A card on the board, and which card the running code belongs to."""

import json
import logging
import math
import os
import secrets
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import asdict, dataclass
from typing import Any

from ._broker import Broker, Fields
from ._call import Call, in_thread
from ._errors import AgentBoardError, BrokerUnavailable, GateDenied
from ._payload import encode

MODEL_TOOL = "llm_call"
DEFAULT_TIMEOUT = 300.0

log = logging.getLogger("agentboard")
_current: ContextVar["Session | None"] = ContextVar("agentboard_session", default=None)
_PROGRAM_ID = secrets.token_hex(8)


@dataclass(frozen=True)
class Usage:
    """The tokens of one response. No token is of two kinds: `input` leaves out those of the cache."""

    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write_5m: int = 0
    cache_write_1h: int = 0

    @classmethod
    def of_totals(cls, prompt: int, output: int, cache_read: int = 0, cache_write: int = 0) -> "Usage":
        """For a count of the prompt that includes the cache's tokens, as most frameworks give."""
        return cls(max(prompt - cache_read - cache_write, 0), output, cache_read, cache_write)


def timeout_of(given: float | None) -> float:
    setting = given if given is not None else os.environ.get("AGENT_BOARD_GATE_TIMEOUT") or DEFAULT_TIMEOUT
    with suppress(ValueError):
        if (seconds := float(setting)) >= 0:
            return seconds
    name = "AGENT_BOARD_GATE_TIMEOUT" if given is None else "gate_timeout"
    raise AgentBoardError(f"{name} is {setting!r}; set it to a number of seconds")


def _fails_open() -> bool:
    return os.environ.get("AGENT_BOARD_FAIL_OPEN") == "1"


class Session:
    """One card, made by `AgentBoard.session`. Threads and tasks may share it.

    Inside its `with` block, `@gated`, `check` and the adapters act for this card.
    """

    def __init__(self, broker: Broker, timeout: float, about: Fields, *, simulated: bool = False) -> None:
        self._broker, self._timeout, self._simulated = broker, timeout, simulated
        self._about = {"role": os.environ.get("MCP_USER_ROLE"), "workflow": os.environ.get("AGENT_BOARD_WORKFLOW")}
        self._about |= {key: value for key, value in about.items() if value not in (None, "")}
        self._about["cwd"] = os.path.abspath(self._about.get("cwd") or os.curdir)
        self.id = self._about["session_id"] = str(self._about.get("session_id") or secrets.token_hex(8))
        self.workflow = self._about["workflow"] or ""

    def __enter__(self) -> "Session":
        self._open()
        self._outer = _current.set(self)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        _current.reset(self._outer)
        self.stop(failed=kind is not None)

    async def __aenter__(self) -> "Session":
        await in_thread(self._open)
        self._outer = _current.set(self)
        return self

    async def __aexit__(self, kind: type[BaseException] | None, *_: object) -> None:
        _current.reset(self._outer)
        await in_thread(lambda: self.stop(failed=kind is not None))

    def start(self) -> None:
        """Puts the card on the board, or raises."""
        self._broker.send("/api/event", {**self._about, "event": "SessionStart"})

    def step(self, action: str) -> None:
        """Shows what the agent is doing now."""
        self._tell("PreToolUse", tool_name=action)

    def report(
        self, usage: Usage, model: str | None = None, *, action: str = "", charge: bool = True, simulated: bool = False
    ) -> None:
        """Adds a response to the card and, with `charge`, counts it against the budgets."""
        simulated = simulated or self._simulated
        self._tell("Usage", usage=asdict(usage), model=model, action=action, charge=charge, simulated=simulated)

    async def areport(self, usage: Usage, model: str | None = None) -> None:
        await in_thread(lambda: self.report(usage, model))

    def stop(self, *, failed: bool = False) -> None:
        self._tell("Stop", failed=failed)

    def check(
        self,
        tool: str,
        payload: Mapping[str, Any] | None = None,
        role: str | None = None,
        summary: str | None = None,
        *,
        ask: bool = False,
    ) -> None:
        """Returns if the call may run, and otherwise raises GateDenied. With `ask`, only a person can allow it."""
        with self._passage(tool, payload, role, summary, ask) as call:
            call.wait()

    async def acheck(
        self,
        tool: str,
        payload: Mapping[str, Any] | None = None,
        role: str | None = None,
        summary: str | None = None,
        *,
        ask: bool = False,
    ) -> None:
        """As `check`. Cancelling it withdraws the request."""
        with self._passage(tool, payload, role, summary, ask) as call:
            await call.wait_async()

    def check_budget(self) -> None:
        """Returns once the agent may call its model: it waits while queued, paused or out of budget."""
        with self._passage(MODEL_TOOL, timeout=math.inf) as call:
            call.wait()

    async def acheck_budget(self) -> None:
        with self._passage(MODEL_TOOL, timeout=math.inf) as call:
            await call.wait_async()

    @contextmanager
    def _passage(
        self,
        tool: str,
        payload: Mapping[str, Any] | None = None,
        role: str | None = None,
        summary: str | None = None,
        ask: bool = False,
        timeout: float | None = None,
    ) -> Iterator[Call]:
        shown = encode(tool, payload)
        body = {**self._about, "tool_name": tool, "tool_input": shown, "summary": summary, "ask": ask}
        body |= {"agent_type": body.get("kind"), "role": role or body["role"]}
        try:
            yield Call(self._broker, body, timeout or self._timeout)
        except GateDenied:
            raise
        except AgentBoardError as error:
            if ask or not (isinstance(error, BrokerUnavailable) and _fails_open()):
                raise GateDenied(tool, str(error)) from error
            log.warning("%s runs unchecked, since AGENT_BOARD_FAIL_OPEN is 1: %s", tool, error)
        if json.dumps(encode(tool, payload)) != json.dumps(shown):
            raise GateDenied(tool, "its input changed while it waited")

    def _open(self) -> None:
        try:
            self.start()
        except BrokerUnavailable:
            if not _fails_open():
                raise

    def _tell(self, event: str, **fields: Any) -> None:
        """A report that is lost must not end the agent's work."""
        try:
            self._broker.send("/api/event", {"session_id": self.id, "event": event, **fields})
        except (AgentBoardError, TypeError) as error:
            log.warning("the board missed a %s event: %s", event, error)


def current() -> Session:
    """Returns the enclosing session. Outside any, calls are gated on a card that stands for the program."""
    if session := _current.get():
        return session
    named = os.environ.get("AGENT_BOARD_AGENT")
    about = {"session_id": named or _PROGRAM_ID, "server": named or os.path.basename(sys.argv[0]) or "python"}
    return Session(Broker(), timeout_of(None), about)
