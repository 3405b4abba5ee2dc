import socket

import pytest

from agentboard import AgentBoardError, gated


def test_nothing_runs_when_the_broker_accepts_and_never_answers(monkeypatch):
    monkeypatch.setattr("agentboard._call.ANSWER_LIMIT", 0.1)
    monkeypatch.setattr("agentboard._call.WITHDRAW_LIMIT", 0.1)
    ran = []
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("AGENT_BOARD_BROKER", f"http://127.0.0.1:{silent.getsockname()[1]}")

        @gated("pay")
        def pay(eur: int) -> None:
            ran.append(eur)

        with pytest.raises(AgentBoardError, match="timed out"):
            pay(1)
    assert ran == []
