"""A LangGraph agent on the board. Its model is scripted, so its usage is reported as simulated."""

from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

from agentboard import AgentBoard
from agentboard.langgraph import govern


@tool
def refund(order: str, eur: int) -> str:
    """Refund an order."""
    return f"Refunded {eur} euros for order {order} (simulated)."


class ScriptedModel(BaseChatModel):
    """Asks for one refund, then repeats what it was told. Its token counts are made up."""

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def _generate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        if isinstance(messages[-1], ToolMessage):
            reply = AIMessage(messages[-1].content)
        else:
            reply = AIMessage("", tool_calls=[{"id": "1", "name": "refund", "args": {"order": "A17", "eur": 20}}])
        reply.usage_metadata = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
        return ChatResult(generations=[ChatGeneration(message=reply)])


def main() -> None:
    model = ScriptedModel()
    builder = StateGraph(MessagesState)
    builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    builder.add_node("tools", ToolNode([refund]))
    builder.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    graph = govern(builder.compile())

    with AgentBoard().session("LangGraph: refund an order", model="scripted", simulated=True):
        print(graph.invoke({"messages": [HumanMessage("Refund order A17.")]})["messages"][-1].content)


if __name__ == "__main__":
    main()
