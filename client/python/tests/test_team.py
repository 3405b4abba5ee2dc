"""Against a team server, with a token and over TLS."""

import json
import subprocess

import pytest

from agentboard import AgentBoard, AgentBoardError, BrokerUnavailable, GateDenied
from rig import Rig


@pytest.fixture
def team(tmp_path, monkeypatch):
    """A server whose policy lets only a treasurer refund, and the tokens of two agents."""
    cert, key = str(tmp_path / "cert.pem"), str(tmp_path / "key.pem")
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    server = Rig(tmp_path / "state")
    rule = {"tool": "refund", "roles": ["treasurer"], "decision": "allow"}
    (server.home / "policy.json").write_text(json.dumps({"rules": [rule]}))
    server.start()
    tokens = {
        role: server.api("/api/tokens", name=role, kind="agent", role=role)["token"] for role in ("clerk", "treasurer")
    }
    server.kill()
    server.start(AGENT_BOARD_TEAM="1", AGENT_BOARD_TLS_CERT=cert, AGENT_BOARD_TLS_KEY=key, AGENT_BOARD_RATE_LIMIT="1")
    monkeypatch.setenv("AGENT_BOARD_BROKER", server.url)
    monkeypatch.setenv("AGENT_BOARD_CA_FILE", cert)
    yield tokens
    server.kill()


def test_the_token_gives_the_role_and_a_rate_limit_is_waited_out(team, monkeypatch):
    monkeypatch.setenv("AGENT_BOARD_TOKEN", team["treasurer"] + "\n")
    with AgentBoard().session() as session:
        for _ in range(5):
            session.check("refund", {})
    with AgentBoard(token=team["clerk"]).session(role="treasurer") as session, pytest.raises(GateDenied, match="clerk"):
        session.check("refund", {})


@pytest.mark.parametrize(
    ("variable", "value", "said"),
    [
        ("AGENT_BOARD_TOKEN", "", "needs a token"),
        ("AGENT_BOARD_CA_FILE", "", "is not trusted"),
        ("AGENT_BOARD_CA_FILE", "/dev/null", "set it to a PEM file"),
        ("AGENT_BOARD_BROKER", "http://board.invalid", "plain HTTP"),  # which the fixture isolated would not look up
    ],
)
def test_a_mistake_is_no_outage_to_fail_open_on(team, monkeypatch, variable, value, said):
    monkeypatch.setenv("AGENT_BOARD_TOKEN", team["clerk"])
    monkeypatch.setenv(variable, value)
    with pytest.raises(AgentBoardError, match=said) as refusal:
        AgentBoard().start()
    assert not isinstance(refusal.value, BrokerUnavailable)
