"""One call's passage through the gate."""

import asyncio
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from ._broker import ANSWER_LIMIT, Broker, Fields
from ._errors import AgentBoardError, BrokerUnavailable, GateDenied

POLL_LENGTH = 25.0  # how long one request waits, so that a stalled broker is noticed
RESTART_LIMIT = 20.0  # a call that waits outlasts a restart of the broker that takes this long
RETRY_PAUSE = 0.2
WITHDRAW_LIMIT = 2.0

T = TypeVar("T")


def in_thread(work: Callable[[], T]) -> "asyncio.Future[T]":
    """Runs work in a thread of its own: calls that wait for a person would fill the loop's pool."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="agentboard", daemon=True).start()
    return asyncio.wrap_future(outcome)


class Call:
    def __init__(self, broker: Broker, body: Fields, timeout: float) -> None:
        self._broker, self._timeout, self._tool = broker, timeout, body["tool_name"]
        self._body = {**body, "idempotency_key": secrets.token_urlsafe()}
        self._abandoned = threading.Event()

    def wait(self) -> None:
        """Returns if the call is allowed. BrokerUnavailable means that the broker never answered."""
        try:
            reply = self._poll()
        except BaseException:  # Ctrl-C too
            self._withdraw()
            raise
        if reply["decision"] != "allow":
            raise GateDenied(self._tool, reply.get("reason") or "no reason was given")

    async def wait_async(self) -> None:
        try:
            await in_thread(self.wait)
        except asyncio.CancelledError:
            await in_thread(self.abandon)
            raise

    def abandon(self) -> None:
        """Ends a wait in another thread. That withdraws too, in case its first request is still on the way."""
        self._abandoned.set()
        self._withdraw()

    def _poll(self) -> Fields:
        start = time.monotonic()
        asked, wait, give_up = False, 0.0, start + RETRY_PAUSE
        while not self._abandoned.is_set():
            try:
                reply = self._broker.send("/api/v1/gate", {**self._body, "wait": wait}, wait + ANSWER_LIMIT)
            except BrokerUnavailable as error:
                if time.monotonic() >= give_up:
                    if asked:
                        raise GateDenied(self._tool, str(error)) from error
                    raise
                self._abandoned.wait(RETRY_PAUSE)
            else:
                if reply.get("decision") in ("allow", "deny"):
                    return reply
                if reply.get("decision") != "ask":
                    raise AgentBoardError(f"what answers at {self._broker.url} is no broker")
                asked, give_up = True, time.monotonic() + POLL_LENGTH + RESTART_LIMIT
            if asked:
                wait = round(min(POLL_LENGTH, start + self._timeout - time.monotonic()), 3)
                if wait <= 0:
                    raise GateDenied(self._tool, f"nobody answered within {self._timeout:g} seconds")
        raise GateDenied(self._tool, "the call was cancelled")

    def _withdraw(self) -> None:
        body = {key: self._body[key] for key in ("session_id", "idempotency_key")}
        with suppress(AgentBoardError):  # or else it lapses by itself
            self._broker.send("/api/v1/withdraw", body, WITHDRAW_LIMIT)
