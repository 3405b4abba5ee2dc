"""An OpenAI Agents SDK agent on the board. Its model is scripted, so its usage is reported as simulated."""

from typing import Any, NoReturn

from agents import Agent, Model, ModelResponse, RunConfig, Runner, Usage, function_tool
from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText

from agentboard import AgentBoard
from agentboard.openai_agents import govern


@function_tool
def refund(order: str, eur: int) -> str:
    """Refund an order."""
    return f"Refunded {eur} euros for order {order} (simulated)."


class ScriptedModel(Model):
    """Asks for one refund, then repeats what it was told. Its token counts are made up."""

    async def get_response(self, *_: Any, **request: Any) -> ModelResponse:
        reply: ResponseOutputMessage | ResponseFunctionToolCall
        if told := request["input"][-1].get("output"):
            text = ResponseOutputText(type="output_text", text=told, annotations=[])
            reply = ResponseOutputMessage(type="message", id="2", role="assistant", status="completed", content=[text])
        else:
            arguments = '{"order": "A17", "eur": 20}'
            reply = ResponseFunctionToolCall(type="function_call", call_id="1", name="refund", arguments=arguments)
        return ModelResponse([reply], Usage(requests=1, input_tokens=100, output_tokens=20), response_id=None)

    def stream_response(self, *_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError("the script does not stream")


def main() -> None:
    agent = govern(Agent(name="support", model=ScriptedModel(), tools=[refund]))

    with AgentBoard().session("OpenAI Agents: refund an order", model="scripted", simulated=True):
        print(Runner.run_sync(agent, "Refund order A17.", run_config=RunConfig(tracing_disabled=True)).final_output)


if __name__ == "__main__":
    main()
