import asyncio
import contextvars
import dataclasses
import datetime
import enum
import inspect
import io
from decimal import Decimal
from pathlib import Path

import pydantic
import pytest

from agentboard import AgentBoard, GateDenied, check, gated
from agentboard._payload import encode
from rig import until


def test_every_argument_is_shown(rig, pool):
    @gated("pay", lambda payload: f"to {payload['to']}")
    def transfer(to, /, eur, *notes, rush=False, **extra):
        return to, eur, notes, rush, extra

    call = pool.submit(transfer, "shop", 5, "a", "b", memo="m")
    request = rig.answer("allow")
    assert (request["tool"], request["note"]) == ("pay", "to shop")
    assert request["payload"] == {"to": "shop", "eur": 5, "notes": ["a", "b"], "rush": False, "memo": "m"}
    assert call.result() == ("shop", 5, ("a", "b"), False, {"memo": "m"})
    with pytest.raises(GateDenied, match="two of its arguments are named to"):
        transfer("thief", 5, to="shop")


def test_methods_leave_out_only_their_receiver(rig, pool):
    class Till:
        @gated
        def pay(self, eur): ...

        @classmethod
        @gated(omit=["ledger"])
        def audit(cls, ledger): ...

    @gated
    def loose(self): ...

    for function, shown in (
        (Till().pay, {"eur": 5}),
        (Till.audit, {"ledger": "<int, not shown>"}),
        (loose, {"self": 5}),
    ):
        with AgentBoard().session() as session:
            call = pool.submit(contextvars.copy_context().run, function, 5)
            request = rig.answer("allow")
            call.result()
        assert (request["sid"], request["payload"]) == (session.id, shown)


def plain(ran, eur):
    ran(eur)


async def coroutine(ran, eur):
    ran(eur)


def generator(ran, eur):
    yield ran(eur)


async def async_generator(ran, eur):
    yield ran(eur)


async def finish(result):
    if inspect.isasyncgen(result):
        return [item async for item in result]
    return await result if inspect.isawaitable(result) else list(result or ())


@pytest.mark.parametrize("function", [plain, coroutine, generator, async_generator])
def test_each_kind_of_function_keeps_its_kind_and_is_gated(rig, function):
    rig.policy({"tool": "pay", "decision": "allow", "deny_if": [{"field": "eur", "op": ">", "value": 50}]})
    wrapped, ran = gated("pay", omit=["ran"])(function), []
    for same in inspect.iscoroutinefunction, inspect.isgeneratorfunction, inspect.isasyncgenfunction, inspect.signature:
        assert same(wrapped) == same(function)
    asyncio.run(finish(wrapped(ran.append, 5)))
    with pytest.raises(GateDenied):
        asyncio.run(finish(wrapped(ran.append, 51)))
    assert ran == [5]


def test_an_async_generator_gets_what_is_sent_and_thrown_and_is_closed(rig):
    rig.policy({"tool": "echo", "decision": "allow"})
    closed = []

    @gated
    async def echo():
        try:
            yield (yield "ready")
        except KeyError:
            yield "caught"
        finally:
            closed.append(True)

    async def drive():
        items = echo()
        assert [await anext(items), await items.asend(1), await items.athrow(KeyError())] == ["ready", 1, "caught"]
        await items.aclose()
        assert closed

    asyncio.run(drive())


def test_many_calls_wait_at_once_and_cancelling_withdraws_them(rig):
    ran = []

    async def drive():
        calls = [asyncio.create_task(gated(omit=["ran"])(coroutine)(ran.append, eur)) for eur in range(40)]
        await asyncio.to_thread(until, lambda: len(rig.pending()) == 40)
        for call in calls:
            call.cancel()
        await asyncio.wait(calls)
        assert all(call.cancelled() for call in calls)

    asyncio.run(drive())
    assert (rig.pending(), ran) == ([], [])


def test_an_input_that_changes_while_it_waits_is_refused(rig, pool):
    rows = [1]
    call = pool.submit(check, "delete", {"rows": rows}, summary="Tidy up")
    rig.request()
    rows.append(2)
    assert rig.answer("allow")["note"] == "Tidy up"
    with pytest.raises(GateDenied, match="changed while it waited"):
        call.result()


@pytest.mark.parametrize("eur", [float("nan"), float("inf"), Decimal("NaN"), Decimal("50.01"), 10**30])
def test_no_kind_of_number_slips_under_a_limit(rig, monkeypatch, eur):
    rig.policy({"tool": "pay", "decision": "allow", "deny_if": [{"field": "eur", "op": ">", "value": 50}]})
    monkeypatch.setenv("AGENT_BOARD_GATE_TIMEOUT", "0")
    with pytest.raises(GateDenied):
        check("pay", {"eur": eur})


@dataclasses.dataclass
class Point:
    x: int = dataclasses.field(default=1, repr=False)


class Order(pydantic.BaseModel, extra="allow"):
    eur: int = pydantic.Field(exclude=True)


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (Path("a/b"), "a/b"),
        (b"text", "text"),
        (b"\xff", {"base64": "/w=="}),
        ({2, 1}, [1, 2]),
        ({1: None, (2, 3): True}, {"1": None, "[2, 3]": True}),
        (enum.Enum("Mode", {"FAST": "fast"}).FAST, "fast"),
        (datetime.date(2026, 1, 2), "2026-01-02"),
        (Point(), {"x": 1}),
        (Order(eur=5, memo="m"), {"eur": 5, "memo": "m"}),
    ],
)
def test_values_that_are_not_json_are_shown_whole(value, shown):
    assert encode("tool", {"value": value}) == {"value": shown}


def test_what_cannot_be_shown_is_refused(rig):
    rig.policy({"tool": "*", "decision": "allow"})
    loop = []
    loop.append(loop)
    for value, why in (
        (iter([1]), "value is a list_iterator"),
        ({"file": io.StringIO()}, "value.file is a StringIO"),
        ({1: 1, "1": 2}, "two keys"),
        (loop, "contains itself"),
        ("\ud800", "surrogate"),
    ):
        with pytest.raises(GateDenied, match=why):
            check("pay", {"value": value})


def test_misuse_fails_where_it_is_written():
    with pytest.raises(TypeError, match="directly above def"):
        gated(staticmethod(plain))
    with pytest.raises(TypeError, match="omit names typo"):
        gated(omit=["typo"])(plain)


def test_an_mcp_server_keeps_its_schema_and_passes_on_the_reason(rig):
    from mcp.server.fastmcp import Context, FastMCP
    from mcp.shared.memory import create_connected_server_and_client_session as connect

    async def pay(order: "Order", ctx: Context, rush: bool = False) -> str:
        """Pay an order."""
        return f"paid {order.eur}"

    limit = [{"field": "/order/eur", "op": ">", "value": 50}]
    rig.policy({"tool": "pay", "decision": "allow", "deny_if": limit, "reason": "Too much."})
    bare, server = FastMCP(), FastMCP()
    bare.tool()(pay)
    server.tool()(gated(pay))

    async def drive():
        assert await server.list_tools() == await bare.list_tools()
        async with connect(server) as client:
            return [await client.call_tool("pay", {"order": {"eur": eur}}) for eur in (5, 51)]

    paid, refused = asyncio.run(drive())
    assert (paid.content[0].text, refused.isError) == ("paid 5", True)
    assert "Too much." in refused.content[0].text
