"""An AutoGen agent on the board. Its model is scripted, so its usage is reported as simulated."""

import asyncio
from collections.abc import Sequence
from typing import Any, NoReturn

from autogen_agentchat.agents import AssistantAgent
from autogen_core import FunctionCall
from autogen_core.models import (
    ChatCompletionClient,
    CreateResult,
    FunctionExecutionResultMessage,
    LLMMessage,
    ModelInfo,
    RequestUsage,
)

from agentboard import AgentBoard
from agentboard.autogen import govern


def refund(order: str, eur: int) -> str:
    """Refund an order."""
    return f"Refunded {eur} euros for order {order} (simulated)."


class ScriptedModel(ChatCompletionClient):
    """Asks for one refund, then repeats what it was told. Its token counts are made up."""

    async def create(self, messages: Sequence[LLMMessage], **_: Any) -> CreateResult:
        usage = RequestUsage(prompt_tokens=100, completion_tokens=20)
        if isinstance(last := messages[-1], FunctionExecutionResultMessage):
            return CreateResult(content=last.content[0].content, finish_reason="stop", usage=usage, cached=False)
        call = FunctionCall(id="1", name="refund", arguments='{"order": "A17", "eur": 20}')
        return CreateResult(content=[call], finish_reason="function_calls", usage=usage, cached=False)

    @property
    def model_info(self) -> ModelInfo:
        return ModelInfo(vision=False, function_calling=True, json_output=False, structured_output=False, family="")

    def _unscripted(self, *_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError("the script does not cover this")

    create_stream = close = actual_usage = total_usage = count_tokens = remaining_tokens = _unscripted
    capabilities = property(_unscripted)


async def main() -> None:
    agent = govern(AssistantAgent("support", ScriptedModel(), tools=[refund], reflect_on_tool_use=True))

    async with AgentBoard().session("AutoGen: refund an order", model="scripted", simulated=True):
        print((await agent.run(task="Refund order A17.")).messages[-1].to_text())


if __name__ == "__main__":
    asyncio.run(main())
