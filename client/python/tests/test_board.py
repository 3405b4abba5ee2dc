import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.metadata import requires, version

import pytest

from agentboard import AgentBoard, AgentBoardError, BrokerUnavailable, GateDenied, Usage, check
from agentboard._broker import Broker
from rig import ROOT, until

TOKENS = {"name": "tokens", "tool": "llm_call", "window": "1h", "limit": 1000, "amount_field": "tokens"}


def test_the_package_needs_nothing_and_has_the_brokers_version(rig):
    assert [each for each in requires("agentboard") if "extra" not in each] == []
    bare = [sys.executable, "-BS", "-c", "import agentboard, agentboard.lint"]
    subprocess.run(bare, cwd=ROOT / "client/python/src", check=True)
    assert version("agentboard") == rig.api("/healthz")["version"]


def test_a_card_from_start_to_stop(rig):
    board = AgentBoard()
    sid = board.start("Audit", "claude-sonnet-4-5", "auditor", unit="legal", profile="dev")
    child = board.start("Read", parent_id=sid, session_id=7)
    board.report_usage(sid, "claude-sonnet-4-5", 100, 20, cache_read=3, cache_write_5m=4, cache_write_1h=5)
    board.step(sid, "reading")
    cards = {card["sid"]: card for card in rig.cards()}
    card = cards[sid]
    assert [card[key] for key in ("job", "kind", "unit", "profile")] == ["Audit", "auditor", "legal", "dev"]
    assert card["usage"] == {"input": 100, "output": 20, "cache_read": 3, "cache_write_5m": 4, "cache_write_1h": 5}
    assert (card["last"], cards[child]["parent_sid"]) == ("tool: reading", sid)
    board.stop(child, failed=True)
    board.stop(sid)
    assert {card["sid"]: card["verdict"] for card in rig.cards()} == {sid: "ok", "7": "fail"}


def test_the_folder_chooses_the_projects_rules(rig, tmp_path):
    (tmp_path / "shop/.agentboard").mkdir(parents=True)
    rule = {"tool": "pay", "decision": "deny", "reason": "Not in this shop."}
    (tmp_path / "shop/.agentboard/policy.json").write_text(json.dumps({"rules": [rule]}))
    with AgentBoard().session(cwd="../shop"), pytest.raises(GateDenied, match="Not in this shop"):
        check("pay")


@pytest.mark.parametrize("decision", ["allow", "deny"])
def test_gate_asks_even_if_a_rule_allows(rig, pool, decision):
    rig.policy({"tool": "pay", "decision": "allow"})
    board = AgentBoard()
    allowed = pool.submit(board.gate, board.start("Pay"), "pay", {"eur": 5})
    assert rig.answer(decision)["payload"] == {"eur": 5}
    assert allowed.result() is (decision == "allow")


def test_usage_counts_once(rig):
    rig.policy(quotas=[TOKENS])
    board = AgentBoard()
    sid = board.start("Write", "gpt-4o")
    board.report_usage(sid, "gpt-4o", 100, 20)
    assert board.account_llm("gpt-4o", 120, sid)
    assert (rig.spent(), rig.cards()[0]["tokens"]) == (120, 120)
    with board.session(model="gpt-4o") as session:
        session.report(Usage(5, 5))
        session.report(Usage(500, 500), simulated=True)
    assert rig.spent() == 130


@pytest.mark.parametrize(("decision", "spent"), [("allow", 1500), ("deny", 0)])
def test_tokens_over_the_budget_ask(rig, pool, decision, spent):
    rig.policy(quotas=[TOKENS])
    board = AgentBoard()
    sid = board.start("Write")
    assert not board.account_llm("gpt-4o", 1500, sid, block_on_ask=False)
    allowed = pool.submit(board.account_llm, "gpt-4o", 1500, sid)
    assert rig.answer(decision)["payload"] == {"model": "gpt-4o", "tokens": 1500, "reason": "over tokens"}
    assert (allowed.result(), rig.spent()) == (decision == "allow", spent)


@pytest.mark.parametrize("fail_open", ["0", "1"])
def test_without_a_broker(monkeypatch, fail_open):
    monkeypatch.setenv("AGENT_BOARD_FAIL_OPEN", fail_open)
    board = AgentBoard()
    with pytest.raises(BrokerUnavailable, match="agentboard serve"):
        board.start("Pay")
    board.step("a", "paying")
    board.report_usage("a", "gpt-4o", 1, 1)
    board.stop("a")
    assert not board.gate("a", "pay", {})
    assert not board.account_llm("gpt-4o", 1)


def test_only_1_fails_open(monkeypatch, caplog):
    monkeypatch.setenv("AGENT_BOARD_FAIL_OPEN", "true")
    with pytest.raises(GateDenied, match="no broker answers"):
        check("pay")
    monkeypatch.setenv("AGENT_BOARD_FAIL_OPEN", "1")
    with AgentBoard().session():
        check("pay")
    assert "pay runs unchecked" in caplog.text


def test_an_unanswered_call_is_withdrawn_and_does_not_fail_open(rig, monkeypatch):
    monkeypatch.setenv("AGENT_BOARD_FAIL_OPEN", "1")
    monkeypatch.setenv("AGENT_BOARD_GATE_TIMEOUT", "0.1")
    with pytest.raises(GateDenied, match=r"nobody answered within 0\.1 seconds"):
        check("pay")
    assert rig.pending() == []


def test_a_waiting_call_outlasts_a_restart_on_another_port(rig, pool, monkeypatch):
    send, polling = Broker.send, threading.Event()

    def watched(self, path, body, *limit):
        if body.get("wait"):
            polling.set()
        return send(self, path, body, *limit)

    monkeypatch.setattr(Broker, "send", watched)
    call = pool.submit(check, "pay", {"eur": 5})
    before = rig.request()
    until(polling.is_set)
    rig.kill()
    rig.start()
    assert [request["req_id"] for request in rig.pending()] == [before["req_id"]]
    rig.answer("allow")
    assert call.result() is None


def test_the_variables_of_the_gate(rig, monkeypatch):
    quota = {"name": "once", "tool": "pay", "window": "1h", "limit": 1, "key": ["agent", "workflow"]}
    rig.policy({"tool": "pay", "decision": "allow", "roles": ["clerk"]}, quotas=[{**quota, "on_exceed": "deny"}])
    monkeypatch.setenv("MCP_USER_ROLE", "clerk")
    with pytest.raises(GateDenied, match="role"):
        check("pay", {}, "guest")
    for agent, workflow in ("a", "w"), ("b", "w"), ("a", "x"):
        monkeypatch.setenv("AGENT_BOARD_AGENT", agent)
        monkeypatch.setenv("AGENT_BOARD_WORKFLOW", workflow)
        check("pay")
        with pytest.raises(GateDenied, match="once"):
            check("pay")


@pytest.mark.parametrize(
    ("name", "value"),
    [("GATE_TIMEOUT", "5m"), ("GATE_TIMEOUT", "nan"), ("HOME", "state"), ("BROKER", "127.0.0.1:1")],
)
def test_a_bad_variable_is_named_and_does_not_fail_open(monkeypatch, name, value):
    monkeypatch.setenv("AGENT_BOARD_FAIL_OPEN", "1")
    monkeypatch.setenv(f"AGENT_BOARD_{name}", value)
    with pytest.raises(AgentBoardError, match=value):
        check("pay")


@pytest.mark.parametrize(("status", "body"), [(307, b""), (200, b"{}"), (200, b"<html>"), (200, b"[]"), (503, b"")])
def test_what_is_no_broker_allows_nothing_and_is_no_proxy(rig, monkeypatch, status, body):
    class Other(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(status)
            self.send_header("Location", rig.url + self.path)
            self.end_headers()
            self.wfile.write(body)

    rig.policy({"tool": "pay", "decision": "allow"})
    with HTTPServer(("127.0.0.1", 0), Other) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        other = f"http://127.0.0.1:{server.server_port}/"
        monkeypatch.setenv("http_proxy", other)
        monkeypatch.setenv("no_proxy", "")
        check("pay")
        monkeypatch.setenv("AGENT_BOARD_BROKER", other)
        with pytest.raises(GateDenied):
            check("pay")
        server.shutdown()


def test_a_user_whose_broker_is_down_is_not_sent_to_the_usual_port(rig, monkeypatch, tmp_path):
    rig.policy({"tool": "pay", "decision": "allow"})
    monkeypatch.setattr("agentboard._broker.DEFAULT_URL", rig.url)
    monkeypatch.setenv("AGENT_BOARD_HOME", str(tmp_path / "another"))
    with pytest.raises(GateDenied, match="agentboard serve"):
        AgentBoard().session().check("pay")
