class AgentBoardError(Exception):
    """A request that the broker refused, and the base of the other errors."""


class BrokerUnavailable(AgentBoardError):
    """The broker could not be reached, or could not answer."""


class GateDenied(AgentBoardError):
    """A call must not run. The text is meant for the model too."""

    def __init__(self, tool: str, reason: str) -> None:
        Exception.__init__(self, tool, reason)  # not super(): an adapter mixes in its framework's error
        self.tool, self.reason = tool, reason

    def __str__(self) -> str:
        return f"agentboard denied {self.tool}: {self.reason}"
