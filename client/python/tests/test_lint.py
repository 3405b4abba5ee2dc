import subprocess
import sys
from pathlib import Path

import pytest

from agentboard.lint import main

HEAD = "import agentboard as ab\nfrom agentboard import gated\nraise SystemExit('imported')\n"
PAY = "def pay(): ...\n"


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("@mcp.tool()\n@gated\n" + PAY, None),
        ("@mcp.tool(name='x')\n@ab.gated('x')\nasync " + PAY, None),
        ("@mcp.tool()\ndef pay(): ...  # agentboard: ungated", None),
        ("@gated\n" + PAY + "mcp.add_tool(pay)", None),
        (PAY + "mcp.tool()(gated('pay')(pay))", None),
        ("@mcp.tool()\n" + PAY, "pay is not gated"),
        ("from agents import function_tool as ft\n@ft\n" + PAY, "pay is not gated"),
        ("def make():\n    @server.call_tool()\n    " + PAY, "pay is not gated"),
        ("from other import gated\n@tool\n@gated\n" + PAY, "pay is not gated"),
        ("def gated(f): return f\n@tool\n@gated\n" + PAY, "pay is not gated"),
        ("@gated\n@mcp.tool()\n" + PAY, "made a tool before it is gated"),
        ("@one.tool()\n@gated\n@two.tool()\n" + PAY, "made a tool before it is gated"),
        (PAY + "mcp.add_tool(pay)\npay = gated(pay)", "not gated in this file"),
        (PAY + "mcp.tool(name='x')(pay)", "not gated in this file"),
        ("Tool.from_function(func=lambda: 1)", "not gated in this file"),
        ("for each in tools:\n    mcp.add_tool(each)", "not gated in this file"),
    ],
)
def test_tools(capsys, source, fault):
    Path("server.py").write_text(HEAD + source)
    assert main(["."]) == (1 if fault else 0)
    said = capsys.readouterr().out
    assert fault in said if fault else said == ""


def test_finding_no_tool_fails_and_public_finds_more(capsys):
    Path("server.py").write_text(HEAD + "def _helper(): ...\n" + PAY)
    assert main(["server.py"]) == 2
    assert main(["--public", "server.py"]) == 1
    assert capsys.readouterr().out.startswith("server.py:5: pay is not gated")


def test_a_file_that_cannot_be_read_fails(capsys):
    Path("good.py").write_text(HEAD + "@tool\n@gated\n" + PAY)
    Path("broken.py").write_text("def (")
    for name in "broken.py", "missing.py":
        assert main(["good.py", name]) == 2
        assert f"cannot read {name}" in capsys.readouterr().err


@pytest.mark.parametrize(("head", "encoding"), [("", "utf-8-sig"), ("# coding: latin-1\n", "latin-1")])
def test_the_command_reads_files_as_python_does(head, encoding):
    source = head + HEAD + "# é\f\n@tool\ndef read(): ...  # agentboard: ungated\n@tool\n" + PAY
    Path("server.py").write_text(source, encoding, newline="\r\n")
    result = subprocess.run([Path(sys.executable).with_name("agentboard-lint"), "."], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, "agentboard-lint: 2 found, 1 ungated\n")
