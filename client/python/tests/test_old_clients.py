"""A client that behaves as Q Agent Board's do, and shares no code with this package, works unchanged."""

import hashlib
import json
import time
import urllib.request

import pytest

from rig import DIRECT


class OldClient:
    """Gives up after 4 seconds, takes any status but 2xx for an outage, polls, and checks the hash itself."""

    def __init__(self, url):
        self.url = url

    def send(self, path, **body):
        data = json.dumps(body).encode() if body else None
        with DIRECT.open(urllib.request.Request(self.url + path, data), timeout=4) as reply:
            return json.load(reply)

    def event(self, name, **fields):
        self.send("/api/event", event=name, session_id="old", **fields)

    def gate(self, tool, payload):
        operation = {"tool": tool or "", "payload": payload or {}}
        canonical = json.dumps(operation, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        opened = self.send("/api/request", session_id="old", tool_name=tool, tool_input=payload)
        status = "pending"
        while status == "pending":
            time.sleep(1.5)
            status = self.send("/api/decision?req_id=" + opened["req_id"])["status"]
        return status == "allow" and opened["payload_hash"] == hashlib.sha256(canonical.encode()).hexdigest()

    def account(self, tokens, mode):
        context = {"agent": "old", "workflow": "", "model": "gpt-4o", "tokens": tokens}
        return self.send("/api/account", tool_name="llm_call", tool_input={}, ctx=context, mode=mode)["decision"]

    def account_llm(self, tokens):
        decision = self.account(tokens, "commit")
        if decision == "ask" and self.gate("llm_call", {"model": "gpt-4o", "tokens": tokens, "reason": "budget"}):
            self.account(tokens, "force")
            return True
        return decision == "allow"


@pytest.mark.parametrize("decision", ["allow", "deny"])
def test_a_card_and_a_call(rig, pool, decision):
    client = OldClient(rig.url)
    client.event("SessionStart", prompt="Pay", kind="implementer", model="gpt-4o", parent_id=None)
    client.event("PreToolUse", tool_name="paying")
    client.event("Usage", tokens=120, model="gpt-4o", action="thinking")
    awkward = {"€": "<a>&\u2028\x7f\n😀", "\U0001f600": [1.0, 1e16, 1e-05, -0.0, 10**30], "\uff5e": {"b": 1, "a": None}}
    allowed = pool.submit(client.gate, "pay", awkward)
    rig.answer(decision)
    assert allowed.result() is (decision == "allow")
    client.event("Stop")
    assert [(card["job"], card["tokens"], card["col"]) for card in rig.cards()] == [("Pay", 120, "done")]


def test_a_budget_is_committed_and_then_forced(rig, pool):
    rig.policy(quotas=[{"name": "tokens", "tool": "llm_call", "window": 3600, "limit": 100, "amount_field": "tokens"}])
    client = OldClient(rig.url)
    client.event("SessionStart", prompt="Write")
    assert client.account_llm(80)
    allowed = pool.submit(client.account_llm, 80)
    rig.request()
    assert rig.spent() == 80
    rig.answer("allow")
    assert allowed.result()
    assert rig.spent() == 160
