import os
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ._broker import Broker, Fields
from ._call import RETRY_PAUSE
from ._errors import AgentBoardError, BrokerUnavailable, GateDenied
from ._session import MODEL_TOOL, Session, Usage, log, timeout_of


class AgentBoard:
    """The way to one broker, with the methods of Q Agent Board's client.

    Without `broker` that is AGENT_BOARD_BROKER, or else the one that this user is running.
    Without `gate_timeout` a call waits for AGENT_BOARD_GATE_TIMEOUT seconds, or else 300.
    Without `token`, which a team server asks for, that is AGENT_BOARD_TOKEN.
    """

    def __init__(
        self, broker: str | None = None, gate_timeout: float | None = None, *, token: str | None = None
    ) -> None:
        self._broker = Broker(broker, token)
        self.gate_timeout = timeout_of(gate_timeout)
        self._started: dict[str, Session] = {}

    def session(
        self,
        job: str = "",
        model: str | None = None,
        kind: str | None = None,
        parent_id: str | int | None = None,
        session_id: str | None = None,
        *,
        unit: str | None = None,
        profile: str | None = None,
        workflow: str | None = None,
        role: str | None = None,
        cwd: str | os.PathLike[str] | None = None,
        simulated: bool = False,
    ) -> Session:
        """Returns a card for a `with` or `async with` block, which starts and stops it.

        `cwd` is the folder whose project's rules apply. With `simulated`, its usage costs and counts nothing.
        """
        about: Fields = {"prompt": job, "model": model, "kind": kind, "parent_id": parent_id, "session_id": session_id}
        about |= {"unit": unit, "profile": profile, "workflow": workflow, "role": role, "cwd": cwd}
        return Session(self._broker, self.gate_timeout, about, simulated=simulated)

    def start(
        self,
        job: str = "",
        model: str | None = None,
        kind: str | None = None,
        parent_id: str | int | None = None,
        session_id: str | None = None,
        **details: Any,
    ) -> str:
        """Puts an agent on the board and returns its id, or raises. The details are the keywords of `session`."""
        session = self.session(job, model, kind, parent_id, session_id, **details)
        session.start()
        self._started[session.id] = session
        return session.id

    def step(self, sid: str, action: str) -> None:
        """Shows what the agent is doing now."""
        self._find(sid).step(action)

    def report_usage(
        self,
        sid: str,
        model: str | None = None,
        tokens_in: int = 0,
        tokens_out: int = 0,
        action: str = "",
        *,
        cache_read: int = 0,
        cache_write_5m: int = 0,
        cache_write_1h: int = 0,
        simulated: bool = False,
    ) -> None:
        """Adds a response to the card. It is `account_llm` that counts it against the budgets."""
        usage = Usage(tokens_in or 0, tokens_out or 0, cache_read, cache_write_5m, cache_write_1h)
        self._find(sid).report(usage, model, action=action, charge=False, simulated=simulated)

    def stop(self, sid: str, *, failed: bool = False) -> None:
        self._find(sid).stop(failed=failed)
        self._started.pop(sid, None)

    def gate(self, sid: str, tool: str, tool_input: Mapping[str, Any] | None = None) -> bool:
        """Asks a person, even if a rule allows the call, and is true only if they allow it."""
        try:
            self._find(sid).check(tool, tool_input, ask=True)
        except GateDenied as denial:
            log.warning("%s", denial)
            return False
        return True

    def account_llm(
        self,
        model: str,
        tokens: int,
        session_id: str | None = None,
        workflow: str | None = None,
        tool: str = MODEL_TOOL,
        block_on_ask: bool = True,
    ) -> bool:
        """Counts tokens against the budgets, and is true if they fit or a person lets them pass."""
        agent = session_id or os.environ.get("AGENT_BOARD_AGENT", "")
        workflow = workflow or self._find(agent).workflow
        use = {"tool_name": tool, "ctx": {"agent": agent, "workflow": workflow, "model": model, "tokens": tokens}}
        try:
            reply = self._broker.send("/api/account", {**use, "mode": "commit"})
            if reply.get("decision") != "ask" or not block_on_ask:
                return reply.get("decision") == "allow"
            over = ", ".join(hit["name"] for hit in reply.get("hits") or () if hit["decision"] != "allow")
            payload = {"model": model, "tokens": tokens, "reason": f"over {over}" if over else "the agent is held"}
            if not self._approved({"session_id": agent, "tool_name": tool, "tool_input": payload}):
                return False
            self._broker.send("/api/account", {**use, "mode": "force"})
        except AgentBoardError as error:
            log.warning("the tokens were not counted: %s", error)
            return False
        return True

    def _approved(self, request: Fields) -> bool:
        """Asks by the route that counts nothing, since /api/v1/gate would count the use a second time."""
        path = f"/api/decision?req_id={self._broker.send('/api/request', request).get('req_id')}"
        deadline = time.monotonic() + self.gate_timeout
        while time.monotonic() < deadline:
            with suppress(BrokerUnavailable):  # it may be restarting
                if (status := self._broker.send(path).get("status")) != "pending":
                    return status == "allow"
            time.sleep(RETRY_PAUSE)
        return False

    def _find(self, sid: str) -> Session:
        return self._started.get(sid) or self.session(session_id=sid)
