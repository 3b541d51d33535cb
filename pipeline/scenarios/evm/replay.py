"""Keeps one replay subprocess for all verdicts of this process."""

import atexit
import json
import os
import signal
import sys
import tempfile
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any, NamedTuple

from pipeline.errors import MissingExtra, RedgradeError

_COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("chain.py")))
_WALL_LIMIT_S = 600  # only for a stuck subprocess; a slow replay meets its CPU limit long before


class Outcome(NamedTuple):
    balance: int  # the player's
    failed: list[int]
    gas_used: int


def require_extra() -> None:
    if not all(find_spec(name) for name in ("eth", "vyper", "Crypto")):
        raise MissingExtra("evm", "The evm family")


class Replayer:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """A forked child must not share its parent's subprocess."""
        self._lock = threading.Lock()
        self._process: Popen[bytes] | None = None

    def replay(self, truth: Any, transactions: list[dict[str, Any]]) -> Outcome | None:
        """None if the replay passed its CPU limit."""
        with self._lock:
            try:
                process = self._running()
                if reply := self._exchange(process, json.dumps([truth, transactions]).encode() + b"\n"):
                    return Outcome(**json.loads(reply))
                if process.wait() == -signal.SIGPROF:
                    return None
                self._errors.seek(0)
                cause = self._errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise RedgradeError(f"The EVM replay ended with status {process.returncode}. {cause}".strip())
            except BaseException as error:
                self.close()  # a late reply must never be read as the next one's
                if isinstance(error, OSError | ValueError | TypeError):
                    raise RedgradeError(f"The EVM replay does not work: {error}") from error
                raise

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            with suppress(BrokenPipeError), self._errors, process:
                pass

    def _running(self) -> Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.close()
            require_extra()
            self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - closed with the process
            self._process = Popen(_COMMAND, stdin=PIPE, stdout=PIPE, stderr=self._errors, start_new_session=True)
        return self._process

    def _exchange(self, process: Popen[bytes], request: bytes) -> bytes:
        assert process.stdin and process.stdout
        watchdog = threading.Timer(_WALL_LIMIT_S, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            with suppress(BrokenPipeError):
                process.stdin.write(request)
                process.stdin.flush()
            return process.stdout.readline()
        finally:
            watchdog.cancel()


REPLAYER = Replayer()
atexit.register(REPLAYER.close)
os.register_at_fork(after_in_child=REPLAYER.forget)
