"""The adapter for CrewAI."""

from contextvars import ContextVar

from crewai import hooks
from crewai.events import LLMCallCompletedEvent, crewai_event_bus
from crewai.hooks.dispatch import HookAborted
from crewai.types.usage_metrics import UsageMetrics

from ._errors import GateDenied
from ._session import Usage, current

_denial: ContextVar[str | None] = ContextVar("agentboard_denial", default=None)


def govern() -> None:
    """Puts every tool and model call of every crew in this process through the gate.

    Call it before the agents are made, and after registering any hook that changes a tool's input.
    """
    hooks.unregister_before_tool_call_hook(_check_tool)
    hooks.register_before_tool_call_hook(_check_tool)
    hooks.unregister_after_tool_call_hook(_explain_denial)
    hooks.register_after_tool_call_hook(_explain_denial)
    hooks.unregister_before_llm_call_hook(_check_budget)
    hooks.register_before_llm_call_hook(_check_budget)
    crewai_event_bus.on(LLMCallCompletedEvent)(_report)


# CrewAI ignores a hook that raises anything but HookAborted, and goes on with the call. Hence the wide excepts.


def _check_tool(context: hooks.ToolCallHookContext) -> bool | None:
    _denial.set(None)
    try:
        current().check(context.tool_name, context.tool_input)
    except Exception as error:
        _denial.set(str(error if isinstance(error, GateDenied) else GateDenied(context.tool_name, repr(error))))
        return False
    return None


def _explain_denial(_: hooks.ToolCallHookContext) -> str | None:
    """Replaces CrewAI's own text for a blocked call, which gives no reason."""
    reason = _denial.get()
    _denial.set(None)
    return reason


def _check_budget(_: hooks.LLMCallHookContext) -> None:
    try:
        crewai_event_bus.flush()  # usage is reported from other threads, and the last response must count
        current().check_budget()
    except Exception as error:
        raise HookAborted(str(error), "agentboard") from error


def _report(_: object, event: LLMCallCompletedEvent) -> None:
    if used := UsageMetrics.from_provider_dict(event.usage):
        cached = used.cached_prompt_tokens, used.cache_creation_tokens
        current().report(Usage.of_totals(used.prompt_tokens, used.completion_tokens, *cached), event.model)
