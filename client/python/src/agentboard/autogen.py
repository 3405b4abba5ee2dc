"""The adapter for AutoGen's AgentChat.

AgentChat has no hooks around tools or models, so this reaches into private attributes. Where one that it needs is
missing it raises, rather than leave an agent ungoverned.
"""

import asyncio
import functools
from collections.abc import AsyncGenerator, Awaitable, Collection, Sequence
from typing import Any, TypeVar

from autogen_agentchat.agents import (
    AssistantAgent,
    CodeExecutorAgent,
    MessageFilterAgent,
    SocietyOfMindAgent,
    UserProxyAgent,
)
from autogen_agentchat.base import ChatAgent, Team
from autogen_agentchat.teams import BaseGroupChat
from autogen_agentchat.tools import AgentTool, TeamTool
from autogen_core import CancellationToken, FunctionCall
from autogen_core.code_executor import CodeBlock, CodeResult
from autogen_core.models import CreateResult, FunctionExecutionResult
from autogen_core.tools import Workbench

from ._errors import AgentBoardError, GateDenied
from ._payload import parse
from ._session import Usage, current

A = TypeVar("A", bound=ChatAgent | Team)

_SHELLS = {"bash", "sh", "shell"}


def govern(agent: A, *, ungated: Collection[str] = ()) -> A:
    """Puts every tool call, model call and piece of code of an agent or a team through the gate.

    It is changed in place, and returned. An agent of a class that acts in its own way is refused, unless `ungated`
    names it.
    """
    _govern(agent, frozenset(ungated))
    return agent


def _govern(agent: Any, ungated: frozenset[str]) -> None:
    if isinstance(agent, AssistantAgent):
        if not hasattr(agent, "_governed"):
            agent.__class__ = _governed_class(type(agent), ungated)
    elif isinstance(agent, CodeExecutorAgent):
        _wrap(agent, "_code_executor", _Executor)
    elif isinstance(agent, BaseGroupChat):
        for participant in agent._participants:
            _govern(participant, ungated)
    elif isinstance(agent, SocietyOfMindAgent):
        _govern(agent._team, ungated)
    elif isinstance(agent, MessageFilterAgent):
        _govern(agent._wrapped_agent, ungated)
    elif not isinstance(agent, UserProxyAgent) and agent.name not in ungated:
        kind = type(agent).__name__
        raise AgentBoardError(f"a {kind} cannot be gated; remove it, or use govern(..., ungated=[{agent.name!r}])")
    if getattr(agent, "_model_client", None):
        _wrap(agent, "_model_client", _Model)


async def _until_cancelled(check: Awaitable[None], token: CancellationToken | None) -> None:
    waiting = asyncio.ensure_future(check)
    if token:
        token.link_future(waiting)
    await waiting


@functools.cache
def _governed_class(base: Any, ungated: frozenset[str]) -> Any:
    execute = base._execute_tool_call

    async def execute_if_allowed(*, tool_call: FunctionCall, workbench: Sequence[Workbench], **rest: Any) -> Any:
        """Every call comes through here, whichever workbench has the tool and whenever it was added."""
        name = tool_call.name
        try:
            if not any(tool.name == name for tool in rest["handoff_tools"]):
                _govern_delegates(workbench, ungated)
                check = current().acheck(name, parse(name, tool_call.arguments))
                await _until_cancelled(check, rest["cancellation_token"])
        except (Exception, asyncio.CancelledError) as error:  # the agent would wait for ever for a call that raises
            text = str(error) or str(GateDenied(name, "the call was cancelled"))
            return tool_call, FunctionExecutionResult(content=text, name=name, call_id=tool_call.id, is_error=True)
        return await execute(tool_call=tool_call, workbench=workbench, **rest)

    members = {"_execute_tool_call": staticmethod(execute_if_allowed), "_governed": True, "__module__": base.__module__}
    return type(base.__name__, (base,), members)


def _govern_delegates(workbenches: Sequence[Workbench], ungated: frozenset[str]) -> None:
    for workbench in workbenches:
        for tool in getattr(workbench, "_tools", ()):
            if isinstance(tool, AgentTool | TeamTool):
                _govern(tool._task_runner, ungated)


class _Proxy:
    def __init__(self, inner: Any) -> None:
        self._inner = inner

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_inner"), name)


def _wrap(agent: object, attribute: str, proxy: type[_Proxy]) -> None:
    if not isinstance(inner := getattr(agent, attribute), proxy):
        setattr(agent, attribute, proxy(inner))


class _Model(_Proxy):
    async def create(self, *args: Any, **kwargs: Any) -> CreateResult:
        await _until_cancelled(current().acheck_budget(), kwargs.get("cancellation_token"))
        result: CreateResult = await self._inner.create(*args, **kwargs)
        await self._report(result)
        return result

    async def create_stream(self, *args: Any, **kwargs: Any) -> AsyncGenerator[str | CreateResult, None]:
        await _until_cancelled(current().acheck_budget(), kwargs.get("cancellation_token"))
        async for chunk in self._inner.create_stream(*args, **kwargs):
            if isinstance(chunk, CreateResult):
                await self._report(chunk)
            yield chunk

    async def _report(self, result: CreateResult) -> None:
        if not result.cached:
            model = getattr(self._inner, "_create_args", {}).get("model")
            await current().areport(Usage(result.usage.prompt_tokens, result.usage.completion_tokens), model)


class _Executor(_Proxy):
    async def execute_code_blocks(self, blocks: list[CodeBlock], cancellation_token: CancellationToken) -> CodeResult:
        try:
            for block in blocks:
                if block.language.lower() in _SHELLS:
                    check = current().acheck("Bash", {"command": block.code})
                else:
                    check = current().acheck("execute_code", {"language": block.language, "code": block.code})
                await _until_cancelled(check, cancellation_token)
        except GateDenied as denial:
            return CodeResult(exit_code=1, output=str(denial))
        result: CodeResult = await self._inner.execute_code_blocks(blocks, cancellation_token=cancellation_token)
        return result
