"""A CrewAI crew on the board. Its model is scripted, so its usage is reported as simulated."""

import os
from typing import Any

from crewai import Agent, BaseLLM, Crew, Task
from crewai.events.types.llm_events import LLMCallType
from crewai.llms.base_llm import llm_call_context
from crewai.tools import tool

from agentboard import AgentBoard
from agentboard.crewai import govern


@tool("refund")
def refund(order: str, eur: int) -> str:
    """Refund an order."""
    return f"Refunded {eur} euros for order {order} (simulated)."


class ScriptedModel(BaseLLM):
    """Asks for one refund, then repeats what it was told. Its token counts are made up."""

    def supports_function_calling(self) -> bool:
        return True

    def call(self, messages: Any, *_: Any, **__: Any) -> Any:
        told = [message["content"] for message in messages if message["role"] == "tool"]
        call = {"id": "1", "function": {"name": "refund", "arguments": '{"order": "A17", "eur": 20}'}}
        reply = told[-1] if told else [call]
        usage = {"prompt_tokens": 100, "completion_tokens": 20}
        with llm_call_context():
            self._emit_call_completed_event(reply, LLMCallType.LLM_CALL, usage=usage)
        return reply


def main() -> None:
    govern()
    model = ScriptedModel(model="scripted")
    agent = Agent(role="support", goal="Settle complaints", backstory="You handle orders.", llm=model, tools=[refund])
    task = Task(description="Refund order A17.", expected_output="What happened", agent=agent)

    with AgentBoard().session("CrewAI: refund an order", model="scripted", simulated=True):
        print(Crew(agents=[agent], tasks=[task], tracing=False).kickoff())


if __name__ == "__main__":
    os.environ.setdefault("CREWAI_DISABLE_TELEMETRY", "true")
    main()
