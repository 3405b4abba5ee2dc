"""What is particular to one framework."""

import asyncio
from types import SimpleNamespace

import pytest

import frameworks
from agentboard import AgentBoardError


@pytest.mark.parametrize("decision", ["allow", "deny"])
@pytest.mark.parametrize("kind", ["shell", "custom", "patch"])
def test_openai_tools_that_take_no_guardrail(rig, pool, kind, decision):
    from agents import Agent, ApplyPatchTool, CustomTool, Runner, ShellTool
    from openai.types import responses

    from agentboard.openai_agents import govern

    ran, told = [], []

    def act(*_):
        ran.append(kind)
        return "done"

    ids = {"id": "0", "call_id": "0", "status": "completed"}
    operation = {"type": "create_file", "path": "a.txt", "diff": "+a"}
    tool, call, shown = {
        "shell": (
            ShellTool(act),
            responses.ResponseFunctionShellToolCall(type="shell_call", action={"commands": ["ls", "touch a"]}, **ids),
            ("Bash", {"command": "touch a"}),
        ),
        "custom": (
            CustomTool("sql", "Runs SQL", act),
            responses.ResponseCustomToolCall(type="custom_tool_call", name="sql", input="select 1", **ids),
            ("sql", {"input": "select 1"}),
        ),
        "patch": (
            ApplyPatchTool(SimpleNamespace(create_file=act, update_file=act, delete_file=act)),
            responses.ResponseApplyPatchToolCall(type="apply_patch_call", operation=operation, **ids),
            ("apply_patch", {**operation, "move_to": None}),
        ),
    }[kind]

    class Scripted(type(frameworks.openai_model(call))):
        async def get_response(self, **request):
            if len(request["input"]) > 1:
                told.append(str(request["input"][-1]["output"]))
                request["input"] = [{}, {"output": "The end."}]
            return await super().get_response(**request)

    run = pool.submit(asyncio.run, Runner.run(govern(Agent(name="a", model=Scripted(), tools=[tool])), "Go."))
    request = rig.answer(decision, "Not today.")
    run.result()
    assert (request["tool"], request["payload"]) == shown
    assert (ran, "Not today." in told[0]) == (([kind], False) if decision == "allow" else ([], True))


def test_openai_hosted_tools_must_be_named_and_own_hooks_still_run(rig):
    from agents import Agent, AgentHooks, Runner, WebSearchTool

    from agentboard.openai_agents import govern

    seen = []

    class Hooks(AgentHooks):
        async def on_llm_start(self, *_):
            seen.append("model")

        async def on_end(self, *_):
            seen.append("end")

    def run(**options):
        model = frameworks.example("openai-agents").ScriptedModel()
        agent = govern(Agent(name="a", model=model, tools=[WebSearchTool()], hooks=Hooks()), **options)
        asyncio.run(Runner.run(agent, [{"type": "function_call_output", "call_id": "0", "output": "Hello."}]))

    with pytest.raises(AgentBoardError, match="web_search cannot be gated"):
        run()
    run(ungated=["web_search"])
    assert seen == ["model", "end"]


@pytest.mark.parametrize(
    ("language", "decision", "tool"), [("sh", "allow", "Bash"), ("python", "deny", "execute_code")]
)
def test_autogen_code_is_gated(rig, pool, language, decision, tool):
    from autogen_agentchat.agents import CodeExecutorAgent
    from autogen_core.code_executor import CodeResult

    from agentboard.autogen import govern

    ran = []

    async def execute(blocks, **_):
        ran.extend(blocks)
        return CodeResult(0, "done")

    executor = SimpleNamespace(execute_code_blocks=execute)
    with pytest.warns(UserWarning, match="approval"):
        agent = govern(CodeExecutorAgent("runner", executor))
    run = pool.submit(asyncio.run, agent.run(task=f"```{language}\nanything\n```"))
    assert rig.answer(decision, "Not today.")["tool"] == tool
    said = run.result().messages[-1].to_text()
    assert (len(ran), "Not today." in said) == ((1, False) if decision == "allow" else (0, True))


def test_autogen_agents_of_other_classes_must_be_named():
    from autogen_agentchat.agents import BaseChatAgent
    from autogen_agentchat.teams import RoundRobinGroupChat

    from agentboard.autogen import govern

    class Surfer(BaseChatAgent):
        produced_message_types = ()
        on_messages = on_reset = None

    team = RoundRobinGroupChat([Surfer("surfer", "")])
    with pytest.raises(AgentBoardError, match="Surfer cannot be gated"):
        govern(team)
    assert govern(team, ungated=["surfer"]) is team
