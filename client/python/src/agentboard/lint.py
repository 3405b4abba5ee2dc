"""Fails if a tool is not behind @gated. The code is read, never imported."""

import argparse
import ast
import os
import sys
import tokenize
from collections.abc import Iterator, Sequence
from pathlib import Path

EXEMPTION = "# agentboard: ungated"

# The last word of what makes a tool of a function, as a decorator or in a call.
_DECORATORS = {"tool", "function_tool", "call_tool"}
_REGISTRARS = {"tool", "function_tool", "add_tool", "from_function", "FunctionTool", "Tool", "StructuredTool"}
_FUNCTION_KEYWORDS = {"fn", "func", "function", "coroutine", "name_or_fn"}
_SKIPPED_FOLDERS = {"node_modules", "site-packages", "__pycache__"}

Function = ast.FunctionDef | ast.AsyncFunctionDef
Finding = tuple[int, str | None]  # a tool's line, and what is wrong with it


class _Module:
    def __init__(self, source: str, path: Path) -> None:
        self._tree, self._lines = ast.parse(source, path), source.split("\n")
        self._nodes = list(ast.walk(self._tree))
        self._functions = [node for node in self._nodes if isinstance(node, Function)]
        self._imports: dict[str, str] = {}
        for node in self._nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                self._imports |= {alias.asname or alias.name: prefix + alias.name for alias in node.names}
        for function in self._tree.body:
            if isinstance(function, Function):
                self._imports.pop(function.name, None)

    def tools(self, public: bool) -> Iterator[Finding]:
        decorators = {part for each in self._functions for top in each.decorator_list for part in ast.walk(top)}
        for function in self._functions:
            exposed = public and function in self._tree.body and not function.name.startswith("_")
            marks = [self._word(each) in _DECORATORS for each in function.decorator_list]
            if any(marks) or exposed:
                yield function.lineno, None if self._exempt(function) else self._fault(function, marks)
        for node in self._nodes:
            if isinstance(node, ast.Call) and node not in decorators and self._word(node) in _REGISTRARS:
                named = [keyword.value for keyword in node.keywords if keyword.arg in _FUNCTION_KEYWORDS]
                for argument in named or node.args[:1]:
                    if not isinstance(argument, ast.Constant | ast.JoinedStr):
                        yield node.lineno, None if self._exempt(node) else self._registered_fault(argument)

    def _fault(self, function: Function, marks: list[bool]) -> str | None:
        gates = [place for place, each in enumerate(function.decorator_list) if self._is_gated(each)]
        if not gates:
            return f"{function.name} is not gated; put @gated directly above its def"
        if any(marks[gates[-1] :]):
            return f"{function.name} is made a tool before it is gated; move @gated directly above its def"
        return None

    def _registered_fault(self, argument: ast.expr) -> str | None:
        if isinstance(argument, ast.Call) and (self._is_gated(argument) or self._word(argument) in _REGISTRARS):
            return None  # a registrar within is checked in its own right
        name = ast.unparse(argument)
        local = name.removeprefix("self.")
        namesakes = [function for function in self._functions if function.name == local]
        if namesakes and all(self._exempt(each) or not self._fault(each, []) for each in namesakes):
            return None
        return f"{name} is made a tool, and is not gated in this file; put @gated above its def, or pass gated(...)"

    def _name(self, node: ast.expr) -> str:
        while isinstance(node, ast.Call):
            node = node.func
        head, dot, rest = ast.unparse(node).partition(".")
        return self._imports.get(head, head) + dot + rest

    def _word(self, node: ast.expr) -> str:
        return self._name(node).rpartition(".")[2]

    def _is_gated(self, node: ast.expr) -> bool:
        return self._name(node) == "agentboard.gated"

    def _exempt(self, node: Function | ast.Call) -> bool:
        heads = [node, *getattr(node, "decorator_list", ())]
        return any(EXEMPTION in self._lines[head.lineno - 1] for head in heads)


def _sources(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, inner, files in os.walk(path):
        inner[:] = sorted(name for name in inner if not name.startswith(".") and name not in _SKIPPED_FOLDERS)
        yield from (Path(folder, name) for name in sorted(files) if name.endswith(".py"))


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="agentboard-lint",
        description=__doc__,
        epilog=f"To exempt a tool, end its def line with '{EXEMPTION}'. "
        "The status is 1 for an ungated tool, and 2 if a file cannot be read or no tool is found.",
    )
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a Python file, or a folder of them")
    parser.add_argument("--public", action="store_true", help="take every public top-level function for a tool")
    options = parser.parse_args(arguments)
    tools = faults = unread = 0
    for path in (source for given in options.paths for source in _sources(given)):
        try:
            with tokenize.open(path) as file:
                module = _Module(file.read(), path)
        except (OSError, SyntaxError, ValueError) as error:
            print(f"agentboard-lint: cannot read {path}: {error}", file=sys.stderr)
            unread += 1
            continue
        for line, fault in sorted(module.tools(options.public), key=lambda finding: finding[0]):
            tools += 1
            if fault:
                print(f"{path}:{line}: {fault}")
                faults += 1
    hint = "" if tools or unread else "; check the path, or try --public"
    print(f"agentboard-lint: {tools} found, {faults} ungated{hint}", file=sys.stderr)
    return 2 if unread or not tools else min(faults, 1)


if __name__ == "__main__":
    sys.exit(main())
