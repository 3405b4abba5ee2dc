"""What was released stays: see internal/released."""

import ast
import os
from pathlib import Path

import agentboard

SOURCE = Path(__file__).parents[1] / "src" / "agentboard"
PROMISED = Path(__file__).parents[3] / "testdata" / "released" / "python.txt"


def is_public(name):
    return not name.startswith("_") or name.endswith("__")


def described(name, node):
    yield name
    if isinstance(node, ast.ClassDef):
        yield from (f"{name} is a {ast.unparse(base)}" for base in node.bases)
        for member, inner in definitions(node).items():
            if is_public(member):
                yield from described(f"{name}.{member}", inner)
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        if isinstance(node, ast.AsyncFunctionDef):
            yield f"{name} is async"
        positional = [a.arg for a in node.args.posonlyargs + node.args.args if a.arg not in ("self", "cls")]
        yield from (f"{name}({i}: {argument})" for i, argument in enumerate(positional, 1))
        yield from (f"{name}({argument.arg}=)" for argument in node.args.kwonlyargs)


def definitions(scope):
    found = {}
    for node in scope.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            found[node.name] = node
        elif isinstance(node, ast.AnnAssign):
            found[ast.unparse(node.target)] = node
    return found


def public_names():
    modules = {path.stem: definitions(ast.parse(path.read_text())) for path in SOURCE.glob("*.py")}
    private = {name: node for stem, found in modules.items() if stem.startswith("_") for name, node in found.items()}
    for name in agentboard.__all__:
        yield from described(name, private.get(name))
    for stem, found in modules.items():
        for name, node in found.items():
            if not stem.startswith("_") and is_public(name):
                yield from described(f"{stem}.{name}", node)


def test_released_names_stay():
    now = set(public_names())
    if os.environ.get("ADD_TO_RELEASED"):
        before = PROMISED.read_text().splitlines() if PROMISED.exists() else []
        PROMISED.write_text("".join(f"{line}\n" for line in sorted(now.union(before))))
    promised = set(PROMISED.read_text().splitlines())
    assert not promised - now, "these were released, and have to keep working"
    assert not now - promised, "if these are to be public, run make released"
