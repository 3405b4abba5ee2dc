"""The real broker in a home of its own, and its operator."""

import json
import os
import subprocess
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[3]
PROGRAM = os.environ.get("TEST_AGENTBOARD", ROOT / "bin" / "agentboard")
TOKEN = "operator-token-for-the-tests"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def until(found, limit=60):
    deadline = time.monotonic() + limit
    while not (result := found()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


class Rig:
    def __init__(self, home):
        self.home = home

    def start(self, **more):
        env = {"HOME": os.environ["HOME"], "AGENT_BOARD_HOME": str(self.home), "PATH": os.defpath}
        env |= {"AGENT_BOARD_PORT": "0", "AGENT_BOARD_OP_TOKEN": TOKEN, **more}
        self.process = subprocess.Popen([PROGRAM, "serve"], env=env, stdout=subprocess.DEVNULL)
        self.url = until(self._announced)

    def _announced(self):
        assert self.process.poll() is None, "the broker ended"
        with suppress(FileNotFoundError):
            found = json.loads((self.home / "broker.json").read_text())
            return found["pid"] == self.process.pid and found["url"]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def policy(self, *rules, **more):
        """Restarts the broker, so that the rules are surely in force."""
        self.kill()
        (self.home / "policy.json").write_text(json.dumps({"rules": rules, **more}))
        self.start()

    def api(self, path, **body):
        data = json.dumps(body).encode() if body else None
        with DIRECT.open(urllib.request.Request(self.url + path, data, {"X-Operator-Token": TOKEN})) as reply:
            return json.load(reply)

    def cards(self):
        return self.api("/api/state")["agents"]

    def pending(self):
        return self.api("/api/requests")["requests"]

    def request(self):
        return until(self.pending)[0]

    def answer(self, decision, reason=""):
        request = self.request()
        self.api("/api/decide", req_id=request["req_id"], decision=decision, reason=reason)
        return request

    def spent(self, agent=""):
        """What the first quota on model calls has counted."""
        return self.api("/api/account", tool_name="llm_call", ctx={"agent": agent}, mode="check")["hits"][0]["current"]
