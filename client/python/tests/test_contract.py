"""What every adapter promises, held against the real frameworks and the real broker."""

import asyncio
import os
import subprocess
import sys
from importlib import import_module

import pytest

import frameworks
from agentboard import AgentBoard, BrokerUnavailable, Session
from rig import ROOT, until

every_way = pytest.mark.parametrize(
    ("framework", "way"), [(framework, way) for framework, ways in frameworks.WAYS.items() for way in ways]
)
every_framework = pytest.mark.parametrize("framework", frameworks.WAYS)


class Shop:
    def __init__(self):
        self.refunds = []

        def refund(order: str, eur: int) -> str:
            """Refund an order."""
            self.refunds.append((order, eur))
            return "refunded"

        self.refund = refund

    def run(self, framework, way="plain"):
        with AgentBoard().session("Refund", model="scripted", simulated=True):
            return asyncio.run(framework(self.refund, way))


@pytest.fixture
def shop(rig):
    rig.policy({"tool": "delegate", "decision": "allow"})
    return Shop()


def waiting(rig, run):
    """Returns once the run asks, and fails at once if it ends instead."""
    until(lambda: rig.pending() or run.done())
    assert not run.done(), run.result()


@every_way
def test_an_approved_tool_runs_and_the_card_tells_of_it(rig, pool, shop, framework, way):
    run = pool.submit(shop.run, framework, way)
    waiting(rig, run)
    assert [(card["job"], card["col"]) for card in rig.cards()] == [("Refund", "needs")]
    assert shop.refunds == []
    request = rig.answer("allow")
    assert (request["tool"], request["payload"]) == ("refund", {"order": "A17", "eur": 20})
    assert "refunded" in run.result()
    assert shop.refunds == [("A17", 20)]

    [card] = rig.cards()
    turns = {"handoff": 3, "agent as tool": 4 if framework is frameworks.openai_agents else 3}.get(way, 2)
    assert (card["col"], card["verdict"], card["simulated_tokens"], card["cost_eur"]) == ("done", "ok", 120 * turns, 0)


@every_way
def test_a_denied_tool_does_not_run_and_the_model_is_told_why(rig, pool, shop, framework, way):
    run = pool.submit(shop.run, framework, way)
    waiting(rig, run)
    rig.answer("deny", "Offer a voucher.")
    assert "Offer a voucher." in run.result()
    assert shop.refunds == []


@every_framework
def test_nothing_runs_with_the_broker_down(rig, shop, framework):
    rig.kill()
    with pytest.raises(BrokerUnavailable):
        shop.run(framework)
    with pytest.raises(Exception, match="llm_call: no broker answers"):
        asyncio.run(framework(shop.refund, "plain"))
    assert shop.refunds == []


@every_way
def test_no_tool_runs_if_the_broker_dies_after_the_model_answered(rig, shop, monkeypatch, framework, way):
    rig.policy({"tool": "*", "decision": "allow"})
    passage = Session._passage

    def dying(self, tool, *args, **kwargs):
        if tool == "refund":
            rig.kill()
        return passage(self, tool, *args, **kwargs)

    monkeypatch.setattr(Session, "_passage", dying)
    try:
        outcome = shop.run(framework, way)
    except Exception as error:
        outcome = str(error)
    assert "no broker answers" in outcome
    assert shop.refunds == []


@every_framework
def test_no_tool_runs_if_the_client_itself_fails(rig, shop, monkeypatch, framework):
    rig.policy({"tool": "*", "decision": "allow"})
    monkeypatch.setattr("agentboard._session.encode", lambda tool, _: 1 / 0 if tool == "refund" else {})
    try:
        outcome = shop.run(framework)
    except Exception as error:
        outcome = str(error)
    assert "division by zero" in outcome
    assert shop.refunds == []


@every_framework
def test_usage_counts_and_a_spent_budget_stops_the_next_model_call(rig, shop, framework):
    budget = {"name": "tokens", "tool": "llm_call", "window": "1h", "limit": 100, "amount_field": "tokens"}
    rig.policy({"tool": "refund", "decision": "allow"}, quotas=[{**budget, "on_exceed": "deny"}])
    with pytest.raises(Exception, match="denied llm_call"), AgentBoard().session(model="gpt-4o"):
        asyncio.run(framework(shop.refund, "plain"))
    [card] = rig.cards()
    assert (card["usage"]["input"], card["usage"]["output"], card["verdict"]) == (100, 20, "fail")


@pytest.mark.parametrize(
    ("framework", "way"),
    [
        (frameworks.langgraph, "async"),
        (frameworks.langgraph, "async tool"),
        (frameworks.openai_agents, "plain"),
        (frameworks.autogen, "plain"),
    ],
)
def test_cancelling_a_run_withdraws_its_request(rig, shop, framework, way):
    async def cancelled():
        tokens = [import_module("autogen_core").CancellationToken()] if framework is frameworks.autogen else []
        run = asyncio.create_task(framework(shop.refund, way, *tokens))
        await asyncio.to_thread(rig.request)
        (tokens[0] if tokens else run).cancel()
        with pytest.raises(asyncio.CancelledError):
            await run
        await asyncio.to_thread(until, lambda: not rig.pending(), 10)

    asyncio.run(cancelled())
    assert shop.refunds == []


@pytest.mark.parametrize("name", ["langgraph", "openai-agents", "crewai", "autogen"])
def test_example(rig, pool, name):
    command = [sys.executable, ROOT / "examples" / name / "main.py"]
    run = pool.submit(subprocess.check_output, command, env=os.environ, stdin=subprocess.DEVNULL, text=True)
    waiting(rig, run)
    rig.answer("allow")
    assert "Refunded 20 euros for order A17 (simulated)." in run.result()
    assert [(card["simulated_tokens"], card["cost_eur"]) for card in rig.cards()] == [(240, 0)]
