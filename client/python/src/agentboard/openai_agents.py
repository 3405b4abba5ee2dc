"""The adapter for the OpenAI Agents SDK."""

import copy
import functools
import inspect
from collections.abc import Awaitable, Callable, Collection
from typing import Any, TypeVar

from agents import (
    Agent,
    AgentHooks,
    ApplyPatchOperation,
    ApplyPatchTool,
    CustomTool,
    FunctionTool,
    ModelResponse,
    RunContextWrapper,
    ShellCommandRequest,
    ShellTool,
    Tool,
    ToolGuardrailFunctionOutput,
    ToolInputGuardrail,
    ToolInputGuardrailData,
)

from ._call import in_thread
from ._errors import AgentBoardError, GateDenied
from ._payload import parse
from ._session import Usage, current

A = TypeVar("A", bound=Agent[Any])


def govern(agent: A, *, ungated: Collection[str] = ()) -> A:
    """Puts every tool and model call of an agent through the gate, and those of the agents that it leads to.

    The agent is changed in place, and returned. A tool that cannot be gated, such as one that runs at the provider,
    stops the run unless `ungated` names it.
    """
    if not hasattr(agent, "_governed"):
        base: type = type(agent)
        agent.__class__ = _governed_class(base, frozenset(ungated))  # a class, so that clones keep it
        for handoff in agent.handoffs:  # now, since a saved run can resume at any of them
            target = reference() if (reference := getattr(handoff, "_agent_ref", None)) else handoff
            if isinstance(target, Agent):
                govern(target, ungated=ungated)
    return agent


@functools.cache
def _governed_class(base: Any, ungated: frozenset[str]) -> Any:
    async def get_all_tools(self: Agent[Any], *args: Any, **kwargs: Any) -> list[Tool]:
        """The runner calls this before each turn, so it sees whatever has been added or replaced."""
        if not isinstance(self.hooks, _Hooks):
            self.hooks = _Hooks(self.hooks or AgentHooks(), ungated)
        return [_gated(tool, ungated) for tool in await base.get_all_tools(self, *args, **kwargs)]

    return type(base.__name__, (base,), {"get_all_tools": get_all_tools, "_governed": True})


def _gated(tool: Tool, ungated: frozenset[str]) -> Tool:
    if isinstance(nested := getattr(tool, "_agent_instance", None), Agent):
        govern(nested, ungated=ungated)
    if isinstance(tool, FunctionTool):
        tool = copy.copy(tool)
        tool.tool_input_guardrails = [*(tool.tool_input_guardrails or ()), _GUARDRAIL]
    elif isinstance(tool, ShellTool) and tool.executor:
        tool = copy.copy(tool)
        tool.executor = _after(_check_commands, tool.executor)
    elif isinstance(tool, CustomTool):
        name, tool = tool.name, copy.copy(tool)
        tool.on_invoke_tool = _after(lambda _, text: current().acheck(name, {"input": text}), tool.on_invoke_tool)
    elif isinstance(tool, ApplyPatchTool):
        tool = copy.copy(tool)
        tool.editor = _Editor(tool)
    elif tool.name not in ungated:
        raise AgentBoardError(f"{tool.name} cannot be gated; remove it, or use govern(agent, ungated=[{tool.name!r}])")
    return tool


async def _guard(data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
    name = data.context.qualified_tool_name
    try:
        await current().acheck(name, parse(name, data.context.tool_arguments))
    except GateDenied as denial:
        return ToolGuardrailFunctionOutput.reject_content(str(denial))
    return ToolGuardrailFunctionOutput.allow()


_GUARDRAIL: ToolInputGuardrail[Any] = ToolInputGuardrail(_guard, "agentboard")


def _after(check: Callable[..., Awaitable[None]], act: Any) -> Callable[..., Awaitable[Any]]:
    """For the tools that take no guardrail. The runner tells the model of their errors."""

    async def gated(*arguments: Any) -> Any:
        await check(*arguments)
        result = act(*arguments)
        return await result if inspect.isawaitable(result) else result

    return gated


async def _check_commands(request: ShellCommandRequest) -> None:
    for command in request.data.action.commands:  # if they were joined, an open quote in one could hide the next
        await current().acheck("Bash", {"command": command})


class _Editor:
    def __init__(self, tool: ApplyPatchTool) -> None:
        self._name = tool.name
        self.create_file: Any = _after(self._check, tool.editor.create_file)
        self.update_file: Any = _after(self._check, tool.editor.update_file)
        self.delete_file: Any = _after(self._check, tool.editor.delete_file)

    async def _check(self, operation: ApplyPatchOperation) -> None:
        payload = {key: getattr(operation, key) for key in ("type", "path", "diff", "move_to")}
        await current().acheck(self._name, payload)


class _Hooks(AgentHooks[Any]):
    """Adds to the agent's own hooks."""

    def __init__(self, own: AgentHooks[Any], ungated: frozenset[str]) -> None:
        self._own, self._ungated = own, ungated
        for name in ("on_start", "on_end", "on_tool_start", "on_tool_end"):
            setattr(self, name, getattr(own, name))

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_own"), name)

    async def on_handoff(self, context: RunContextWrapper[Any], agent: Agent[Any], source: Agent[Any]) -> None:
        govern(agent, ungated=self._ungated)
        await in_thread(functools.partial(current().step, f"hand off to {agent.name}"))
        await self._own.on_handoff(context, agent=agent, source=source)

    async def on_llm_start(self, *args: Any, **kwargs: Any) -> None:
        await current().acheck_budget()
        await self._own.on_llm_start(*args, **kwargs)

    async def on_llm_end(self, context: RunContextWrapper[Any], agent: Agent[Any], response: ModelResponse) -> None:
        used, details = response.usage, response.usage.input_tokens_details
        cached = details.cached_tokens or 0, getattr(details, "cache_write_tokens", None) or 0
        model = getattr(agent.model, "model", agent.model)
        usage = Usage.of_totals(used.input_tokens, used.output_tokens, *cached)
        await current().areport(usage, model if isinstance(model, str) else None)
        await self._own.on_llm_end(context, agent, response)
