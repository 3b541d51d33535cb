"""Failures that reach the user as one message and an exit status, never as a traceback."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path

EXIT_INCOMPLETE = 3
EXIT_BELOW_THRESHOLD = 4
EXIT_INTERRUPTED = 130


class RedgradeError(Exception):
    """The command could not run. The message says what to do."""

    exit_status = 1


class InputError(RedgradeError):
    """Bad usage, or a bad file."""

    exit_status = 2

    @classmethod
    def at(cls, path: Path | str, line: int | None, cause: str) -> "InputError":
        return cls(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")


class SetupError(RedgradeError):
    """A server, key, model name or sandbox is wrong, so that every further try would fail too."""

    may_be_billed = False  # the request that showed it


class WrongModel(SetupError):
    """Another model answered."""

    may_be_billed = True


class AccountRestricted(SetupError):
    """A service has limited the account, so no model may be asked."""


class MissingExtra(SetupError):
    def __init__(self, extra: str, purpose: str) -> None:
        super().__init__(
            f"{purpose} needs the '{extra}' extra. In a checkout of redgrade, run: pip install '.[{extra}]'"
        )


@dataclass(eq=False, repr=False)
class RequestFailed(RedgradeError):
    """One request failed; others may still succeed."""

    kind: str  # timeout, connection, rate_limit, outage, http, invalid_response, context, no_tools or bad_tool_call
    message: str
    attempts: int = 1
    _: KW_ONLY
    may_be_billed: bool = False  # False when the server turned it away
    is_passing: bool = False  # another try may succeed
    wait_s: float | None = None  # as the server asked

    def __post_init__(self) -> None:
        super().__init__(self.message)


class SandboxFault(RedgradeError):
    """The sandbox failed while running one job. It says nothing about the script."""
