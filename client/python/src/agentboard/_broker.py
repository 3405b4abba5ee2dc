"""Finds the broker and speaks HTTP to it."""

import json
import os
import sys
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ._errors import AgentBoardError, BrokerUnavailable

DEFAULT_URL = "http://127.0.0.1:8787"
ANSWER_LIMIT = 10.0  # seconds that the broker may take over what needs no person

Fields = dict[str, Any]


def _home() -> Path:
    if named := os.environ.get("AGENT_BOARD_HOME"):
        if not os.path.isabs(named):
            raise AgentBoardError(f"AGENT_BOARD_HOME is {named}, which is relative; set it to an absolute path")
        return Path(named)
    if os.path.isabs(state := os.environ.get("XDG_STATE_HOME", "")):
        return Path(state, "agentboard")
    return Path.home() / ("Library/Application Support" if sys.platform == "darwin" else ".local/state") / "agentboard"


class Broker:
    def __init__(self, url: str | None = None) -> None:
        self._url = url

    @property
    def url(self) -> str:
        """Looked up each time, since a restarted broker may have another port."""
        if url := self._url or os.environ.get("AGENT_BOARD_BROKER"):
            return url.rstrip("/")
        try:
            home = _home()
        except RuntimeError:  # this user has no home folder
            return DEFAULT_URL
        with suppress(OSError, ValueError, LookupError, TypeError):  # absent while there is no broker
            if url := json.loads((home / "broker.json").read_bytes())["url"]:
                return str(url)
        if os.environ.get("AGENT_BOARD_HOME") or os.path.exists(home):  # the usual port may be another user's
            raise BrokerUnavailable(f"no broker answers for {home}; start one with agentboard serve")
        return DEFAULT_URL

    def send(self, path: str, body: Fields | None = None, limit: float = ANSWER_LIMIT) -> Fields:
        """POSTs the body, or GETs without one.

        Calls can hold secrets, hence http.client: it uses no proxy and follows no redirect.
        """
        url = self.url
        data = None if body is None else json.dumps(body).encode()
        connection, prefix = _connect(url, limit)
        try:
            with closing(connection):
                method = "GET" if data is None else "POST"
                connection.request(method, prefix + path, data, {"Content-Type": "application/json"})
                response = connection.getresponse()
                text = response.read()
        except (OSError, HTTPException) as error:
            raise BrokerUnavailable(f"no broker answers at {url} ({error}); start one with agentboard serve") from error
        reply = None
        with suppress(ValueError):
            reply = json.loads(text)
        if response.status != HTTPStatus.OK:
            said = reply.get("error") if isinstance(reply, dict) else None
            kind = BrokerUnavailable if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR else AgentBoardError
            raise kind(said or f"{url} answered {response.status} {response.reason}")
        if not isinstance(reply, dict):
            raise AgentBoardError(f"what answers at {url} is no broker")
        return reply


def _connect(url: str, limit: float) -> tuple[HTTPConnection, str]:
    with suppress(ValueError, HTTPException):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname:
            kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
            return kind(parts.hostname, parts.port or kind.default_port, timeout=limit), parts.path
    raise AgentBoardError(f"the broker's address is {url!r}; write it like {DEFAULT_URL}")
