"""One agent, built in each framework and in each way that a tool can be reached.

Its scripted model calls refund once, then repeats what it was told. Each builder takes the function behind the tool,
runs the agent and returns its last words.
"""

import asyncio
import functools
import importlib.util

from rig import ROOT

TASK = "Refund order A17."


@functools.cache
def example(name):
    spec = importlib.util.spec_from_file_location(
        name.replace("-", "_") + "_example", ROOT / "examples" / name / "main.py"
    )
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


async def langgraph(refund, way):
    from langchain_core.tools import tool
    from langgraph.graph import START, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    from agentboard.langgraph import govern

    model = example("langgraph").ScriptedModel()

    async def think(state):
        return {"messages": [await model.ainvoke(state["messages"])]}

    async def async_refund(order: str, eur: int) -> str:
        """Refund an order."""
        return refund(order, eur)

    builder = StateGraph(MessagesState)
    builder.add_node("model", think if way == "async" else lambda s: {"messages": [model.invoke(s["messages"])]})
    builder.add_node("tools", ToolNode([tool("refund")(async_refund if way == "async tool" else refund)]))
    builder.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    if way == "subgraph":
        builder = StateGraph(MessagesState).add_node("inner", builder.compile()).add_edge(START, "inner")
    graph, start = govern(govern(builder.compile())), {"messages": [TASK]}
    if way == "in an ungoverned graph":
        graph = StateGraph(MessagesState).add_node("inner", graph).add_edge(START, "inner").compile()
    if way in ("async", "async tool"):
        state = await graph.ainvoke(start)
    elif way == "events":
        state = [event async for event in graph.astream_events(start, version="v2")][-1]["data"]["output"]
    elif way == "own callbacks":
        from langchain_core.callbacks import BaseCallbackHandler

        state = graph.invoke(start, {"callbacks": [BaseCallbackHandler()]})
    else:
        state = await asyncio.to_thread(graph.invoke, start)
    return state["messages"][-1].content


def openai_model(*output):
    """The example's model, after one turn with this output."""

    class Scripted(example("openai-agents").ScriptedModel):
        async def get_response(self, **request):
            response = await super().get_response(**request)
            if len(request["input"]) == 1:
                response.output = list(output)
            return response

    return Scripted()


async def openai_agents(refund, way):
    from agents import Agent, Handoff, Runner, function_tool
    from openai.types.responses import Response, ResponseCompletedEvent, ResponseFunctionToolCall

    from agentboard.openai_agents import govern

    def calling(name, arguments):
        return openai_model(ResponseFunctionToolCall(type="function_call", call_id="0", name=name, arguments=arguments))

    def fresh(data):
        return data.clone(pre_handoff_items=(), new_items=())

    async def pick(*_):
        return agent

    class Scripted(example("openai-agents").ScriptedModel):
        async def stream_response(self, _, items, *__, **___):
            reply = await self.get_response(input=items)
            response = Response.model_construct(id="0", output=reply.output, usage=reply.usage)
            yield ResponseCompletedEvent(type="response.completed", response=response, sequence_number=0)

    first = agent = Agent(name="support", model=Scripted(), tools=[function_tool(refund)])
    if way == "streaming":
        run = Runner.run_streamed(govern(agent), TASK)
        async for _ in run.stream_events():
            pass
        return run.final_output
    if way == "added later":
        tools, agent.tools = agent.tools, []
        govern(agent).tools.extend(tools)
    elif way == "clone":
        first = govern(agent).clone(name="twin")
    elif way == "handoff":
        handoff = Handoff("pass_on", "", {}, pick, "support", input_filter=fresh)
        first = govern(Agent(name="desk", model=calling("pass_on", "{}"), handoffs=[handoff]))
    elif way == "agent as tool":
        tools = [agent.as_tool("delegate", "")]
        first = govern(Agent(name="desk", model=calling("delegate", '{"input": "go"}'), tools=tools))
    else:
        govern(govern(agent))
    return (await Runner.run(first, TASK)).final_output


async def crewai(refund, way):
    from crewai import Agent, Crew, Task
    from crewai.tools import tool

    from agentboard.crewai import govern

    class Scripted(example("crewai").ScriptedModel):
        def supports_function_calling(self):
            return way != "text protocol"

        def call(self, messages, *_, **__):
            reply = super().call(messages)
            if self.supports_function_calling():
                return reply
            if told := [message["content"] for message in messages if message["role"] == "assistant"]:
                return "Final Answer: " + told[-1].rpartition("Observation:")[2]
            return "Thought: so be it\nAction: refund\nAction Input: " + reply[0]["function"]["arguments"]

        async def acall(self, messages, *_, **__):
            return self.call(messages)

    govern()
    govern()
    agent = Agent(role="support", goal="Help", backstory="Orders", llm=Scripted(model="scripted"), max_retry_limit=0)
    agent.tools.append(tool(refund))
    if way == "no crew":
        return str(await asyncio.to_thread(agent.kickoff, TASK))
    task = Task(description=TASK, expected_output="Text", agent=agent, async_execution=way == "async task")
    crew = Crew(agents=[agent], tasks=[task])
    return str(await (crew.akickoff() if way == "async" else asyncio.to_thread(crew.kickoff)))


async def autogen(refund, way, token=None):
    from autogen_agentchat.agents import AssistantAgent
    from autogen_agentchat.teams import Swarm
    from autogen_agentchat.tools import AgentTool
    from autogen_core import FunctionCall
    from autogen_core.tools import FunctionTool, StaticWorkbench

    from agentboard.autogen import govern

    class Scripted(example("autogen").ScriptedModel):
        def __init__(self, *call):
            self.call = call

        async def create(self, messages, **_):
            result = await super().create(messages)
            if self.call and isinstance(result.content, list):
                result.content = [FunctionCall("0", *self.call)]
            return result

        async def create_stream(self, messages, **_):
            yield await self.create(messages)

    benches, bench = [], StaticWorkbench([FunctionTool(refund, "Refund")])
    options = {"workbench": benches} if way == "added later" else {"tools": [refund]}
    first = agent = AssistantAgent(
        "support", Scripted(), reflect_on_tool_use=True, model_client_stream=way == "streaming", **options
    )
    if way == "handoff":
        desk = AssistantAgent("desk", Scripted("{}", "transfer_to_support"), handoffs=["support"])
        first = Swarm([desk, agent], max_turns=2)
    elif way == "agent as tool":
        first = AssistantAgent("desk", Scripted('{"task": "go"}', "delegate"), tools=[AgentTool(agent)])
        first._tools[0]._name = "delegate"
    govern(govern(first))
    benches.append(bench)
    return (await first.run(task=TASK, cancellation_token=token)).messages[-1].to_text()


WAYS = {
    langgraph: ["plain", "async", "async tool", "subgraph", "in an ungoverned graph", "events", "own callbacks"],
    openai_agents: ["plain", "streaming", "added later", "clone", "handoff", "agent as tool"],
    crewai: ["plain", "async", "async task", "text protocol", "no crew"],
    autogen: ["plain", "added later", "streaming", "handoff", "agent as tool"],
}
