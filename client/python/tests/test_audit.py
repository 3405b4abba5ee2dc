"""An export, checked by a verifier that follows the written formats and shares no code with the broker."""

import json
import subprocess
from base64 import b64decode
from hashlib import sha256

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from rig import PROGRAM

PAYLOADS = [
    {"text": 'métodos <b>a & b</b> 🧬 \u2028\x7f\x00\n"\\', "\U0001f9ec": 1, "\uffee": 2, "a b": 3, "a": 4},
    {"floats": [1.0, -0.0, 0.1, 1e-05, 1e-07, 1e15, 1e16, 1.5e300], "big": 10**30, "deep": {"z": None, "a": [True]}},
    {"long": "x" * 5000},
    {},
]


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def link(entry, *without):
    rest = {name: value for name, value in entry.items() if name not in without}
    return sha256(entry["prev"].encode() + canonical(rest)).hexdigest()


def merkle_root(leaves):
    """RFC 6962, section 2.1."""
    if len(leaves) == 1:
        return sha256(b"\0" + leaves[0]).digest()
    half = 1 << (len(leaves) - 1).bit_length() - 1
    return sha256(b"\1" + merkle_root(leaves[:half]) + merkle_root(leaves[half:])).digest()


def check_checkpoint(entry, hashes, key):
    name, key_id, material = key.split("+", 2)
    body, signatures = entry["note"].split("\n\n")
    dash, signer, signature = signatures.split()
    assert (dash, signer, b64decode(signature)[:4].hex()) == ("—", name, key_id)
    Ed25519PublicKey.from_public_bytes(b64decode(material)[1:]).verify(b64decode(signature)[4:], f"{body}\n".encode())
    origin, size, root, own = body.split("\n")
    assert (origin, int(size), own) == (name, len(hashes), "entry " + link(entry, "hash", "note"))
    assert b64decode(root) == merkle_root([each.encode() for each in hashes])


def verify(log, key):
    entries, hashes = [json.loads(line) for line in log.split("\n") if line.strip()], []
    for entry in entries:
        assert entry.keys() >= {"tool", "role", "decision", "source", "summary", "payload_hash", "ts"}
        assert entry["prev"] == (hashes[-1] if hashes else "GENESIS")
        assert entry["hash"] == link(entry, "hash")
        if "payload" in entry:
            operation = {"tool": entry["tool"] or "", "payload": entry["payload"] or {}}
            assert entry["payload_hash"] == sha256(canonical(operation)).hexdigest()
        if entry["event"] == "checkpoint":
            check_checkpoint(entry, hashes, key)
        hashes.append(entry["hash"])
    assert entries[-1]["event"] == "checkpoint"
    return entries


def audit(*args):
    return subprocess.run([PROGRAM, "audit", *args], capture_output=True, check=True).stdout.decode()


def test_an_export_passes_an_independent_verifier(rig):
    rig.kill()
    rig.start(AGENT_BOARD_AUDIT_FULL_PAYLOAD="1", AGENT_BOARD_DEPLOYMENT="genómica")
    agent = {"session_id": "s", "kind": "variantes", "unit": "Genómica", "profile": "bio", "model": "gpt-4o"}
    rig.api("/api/event", event="SessionStart", **agent)
    rig.api("/api/event", event="Usage", session_id="s", model="gpt-4o", tokens=7)
    for payload in PAYLOADS:
        rig.api("/api/request", session_id="s", tool_name="análisis", tool_input=payload)
        rig.answer("allow")
        log = audit("export")

    key = audit("key").strip()
    decisions = [entry for entry in verify(log, key) if entry["source"] == "operator"]
    assert [canonical(entry["payload"]) for entry in decisions] == [canonical(payload) for payload in PAYLOADS]
    about = [decisions[0][name] for name in ("sid", "kind", "unit", "profile", "model", "deployment")]
    assert about == ["s", "variantes", "Genómica", "bio", "gpt-4o", "genómica"]
    assert 0 < decisions[0]["cost_eur"] < 1e-4

    with pytest.raises(AssertionError):
        verify(log.replace("[1.0,", "[1,"), key)
    with pytest.raises(InvalidSignature):
        verify(log, key[:-8] + key[-8:][::-1])
