"""The entry point of `redgrade`: every failure becomes one message and an exit status."""

import atexit
import errno
import gc
import io
import os
import signal
import sys

from pipeline.errors import EXIT_INTERRUPTED, RedgradeError
from pipeline.terminal import note, print_messages


def main() -> None:
    _spend_less_cpu()
    print_messages()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from pipeline.cli.app import app

        app(_workspace_first([_repaired(argument) for argument in sys.argv[1:]]), prog_name="redgrade")
    except RedgradeError as error:
        note(f"error: {error}")
        sys.exit(error.exit_status)
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        advice = ". Free some space and run the command again: what was stored is kept" if is_full else ""
        note(f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}{advice}")
        sys.exit(RedgradeError.exit_status)
    except (KeyboardInterrupt, Exception) as error:
        if not _is_interrupt(error):
            raise
        sys.exit(EXIT_INTERRUPTED)
    finally:  # while Python shuts down, nothing would catch a KeyboardInterrupt
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(ending) == signal.default_int_handler:
                signal.signal(ending, signal.SIG_DFL)


def _is_interrupt(error: BaseException | None) -> bool:
    """DuckDB, and extension modules while they load, turn Ctrl-C into errors of their own."""
    if "KeyboardInterrupt" in repr(error) or (isinstance(error, RuntimeError) and str(error) == "Query interrupted"):
        return True
    return error is not None and _is_interrupt(error.__cause__ or error.__context__)


def _spend_less_cpu() -> None:
    # Commands make many objects and few cycles, so frequent collections, and the last one at exit, find little.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    # NumPy's idle threads spin, and its matrices here are small.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _repaired(argument: str) -> str:
    """Bytes that are not UTF-8 can be part of a file's name, but of no text that is stored."""
    return argument if os.path.exists(argument) else os.fsencode(argument).decode("utf-8", "replace")


def _workspace_first(arguments: list[str]) -> list[str]:
    """Lets --workspace stand after the command too."""
    for index, argument in enumerate(arguments):
        width = 2 if argument == "--workspace" else 1 if argument.startswith("--workspace=") else 0
        if width and index + width <= len(arguments):
            return arguments[index : index + width] + arguments[:index] + arguments[index + width :]
    return arguments
