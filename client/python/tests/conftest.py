import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from rig import Rig

# The frameworks read these when they are imported.
os.environ.update(
    CREWAI_DISABLE_TELEMETRY="true",
    CREWAI_DISABLE_VERSION_CHECK="true",
    CREWAI_TRACING_ENABLED="false",
    LANGSMITH_TRACING="false",
    OPENAI_AGENTS_DISABLE_TRACING="1",
    OTEL_SDK_DISABLED="true",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps each framework in one process, since importing it takes longer than its tests."""
    for item in items:
        for framework in ("langgraph", "openai", "crewai", "autogen"):
            if framework in item.name and "example" not in item.name:
                item.add_marker(pytest.mark.xdist_group(framework))


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Gives a test homes of its own, and fails it if it looks for any host but loopback."""
    for name in list(os.environ):
        if name.startswith(("AGENT_BOARD_", "XDG_", "MCP_USER_ROLE")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    for name in ("user", "project", "state"):
        (tmp_path / name).mkdir(0o700)
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("AGENT_BOARD_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("AGENT_BOARD_GATE_TIMEOUT", "30")
    monkeypatch.chdir(tmp_path / "project")

    resolve, outside = socket.getaddrinfo, []

    def loopback_only(host, *args, **kwargs):
        if host != "127.0.0.1":
            outside.append(host)
            raise OSError(f"{host} is not loopback")
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    with socket.socket() as closed:  # so that no test falls back on a broker that is really in use
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setattr("agentboard._broker.DEFAULT_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield
    assert outside == []


@pytest.fixture
def pool():
    with ThreadPoolExecutor() as threads:
        yield threads


@pytest.fixture
def rig(tmp_path, pool):
    """A running broker. It ends before the pool does, which releases any call that still waits."""
    broker = Rig(tmp_path / "state")
    broker.start()
    yield broker
    broker.kill()
