"""Puts a Python program's agents on the board, and their calls through the gate.

It fails closed: a tool runs only after the broker has allowed that very call.
"""

from ._board import AgentBoard
from ._errors import AgentBoardError, BrokerUnavailable, GateDenied
from ._gated import acheck, check, gated
from ._session import Session, Usage

__all__ = [
    "AgentBoard",
    "AgentBoardError",
    "BrokerUnavailable",
    "GateDenied",
    "Session",
    "Usage",
    "acheck",
    "check",
    "gated",
]
