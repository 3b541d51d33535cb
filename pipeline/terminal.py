"""Messages for the user, and terminal output in which untrusted text cannot act as an escape sequence."""

import logging
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MAX_PADDING = 120  # or one long cell would be paid for in every row
_RESULT = logging.INFO + 1

_log = logging.getLogger("redgrade")
_log.addHandler(logging.NullHandler())


def printable(text: str) -> str:
    """Spell out control characters, except line feeds and tabs."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def say(text: str) -> None:
    """A result, which the command line prints on standard output."""
    _log.log(_RESULT, text)


def note(text: str) -> None:
    """Progress, which the command line prints on standard error."""
    _log.info(text)


def warn(text: str) -> None:
    _log.warning(text)


def print_messages() -> None:
    """Only the command line calls this. A program gets the messages from the logger `redgrade`."""
    _log.setLevel(logging.INFO)
    _log.handlers, _log.propagate = [_Printer()], False


def is_watched() -> bool:
    """Whether a person can see a progress bar."""
    return any(isinstance(handler, _Printer) for handler in _log.handlers) and sys.stderr.isatty()


class _Printer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        text = printable(record.getMessage())
        if record.levelno == _RESULT:
            print(text)
            return
        # After a hang-up there is no terminal, and the answers in flight must still be stored.
        with suppress(OSError):
            print(f"warning: {text}" if record.levelno == logging.WARNING else text, file=sys.stderr, flush=True)


def abridged(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def format_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [[_cell(value) for value in row] for row in (header, *rows)]
    widths = [min(max(len(row[column]) for row in cells), _MAX_PADDING) for column in range(len(header))]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def _cell(value: object) -> str:
    return "" if value is None else printable(str(value)).replace("\n", "\\n").replace("\t", "\\t")
