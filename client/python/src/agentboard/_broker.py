"""Finds the broker and speaks HTTP to it."""

import ipaddress
import json
import os
import ssl
import sys
import time
from contextlib import closing, suppress
from functools import cache
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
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
    def __init__(self, url: str | None = None, token: str | None = None) -> None:
        self._url, self._token = url, token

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
        url, give_up = self.url, time.monotonic() + limit
        data = None if body is None else json.dumps(body).encode()
        while True:
            response, text = self._exchange(url, path, data, limit)
            asked = response.getheader("Retry-After", "")
            pause = max(int(asked), 1) if asked.isdecimal() else 1
            if response.status != HTTPStatus.TOO_MANY_REQUESTS or time.monotonic() + pause >= give_up:
                break
            time.sleep(pause)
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

    def _exchange(self, url: str, path: str, data: bytes | None, limit: float) -> tuple[HTTPResponse, bytes]:
        connection, prefix = _connect(url, limit)
        headers = {"Content-Type": "application/json"}
        if token := (self._token or os.environ.get("AGENT_BOARD_TOKEN", "")).strip():
            if not (token.isascii() and token.isprintable()):
                raise AgentBoardError("the token has a line break or another odd character; set it to the token alone")
            if not isinstance(connection, HTTPSConnection) and not _is_loopback(connection.host):
                raise AgentBoardError(f"a token is not sent to {connection.host} over plain HTTP; use https://")
            headers["Authorization"] = f"Bearer {token}"
        try:
            with closing(connection):
                connection.request("GET" if data is None else "POST", prefix + path, data, headers)
                response = connection.getresponse()
                return response, response.read()
        except ssl.SSLCertVerificationError as error:  # not BrokerUnavailable, on which a caller may fail open
            raise AgentBoardError(
                f"the certificate of {url} is not trusted ({error.verify_message}); "
                "if it is from your own authority, set AGENT_BOARD_CA_FILE to that authority's certificate"
            ) from error
        except (OSError, HTTPException) as error:
            raise BrokerUnavailable(f"no broker answers at {url} ({error}); start one with agentboard serve") from error


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


@cache
def _trusting(ca_file: str) -> ssl.SSLContext:
    """Trusts the authorities in a file and no others, or without one the system's."""
    if not ca_file:
        return ssl.create_default_context()
    try:
        pem = Path(ca_file).read_bytes().decode("ascii", "ignore")
        return ssl.create_default_context(cadata=pem or "\n")  # with none it would trust the system's
    except OSError as error:
        raise AgentBoardError(f"AGENT_BOARD_CA_FILE is {ca_file}; set it to a PEM file ({error})") from error


def _connect(url: str, limit: float) -> tuple[HTTPConnection, str]:
    with suppress(ValueError, HTTPException):
        parts = urlsplit(url)
        if parts.scheme == "http" and parts.hostname:
            return HTTPConnection(parts.hostname, parts.port or 80, timeout=limit), parts.path
        if parts.scheme == "https" and parts.hostname:
            context = _trusting(os.environ.get("AGENT_BOARD_CA_FILE", ""))
            return HTTPSConnection(parts.hostname, parts.port or 443, timeout=limit, context=context), parts.path
    raise AgentBoardError(f"the broker's address is {url!r}; write it like {DEFAULT_URL}")
