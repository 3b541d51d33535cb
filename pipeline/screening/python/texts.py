"""Works out strings, paths and lists that Python code builds from constants."""

import base64
import posixpath
import re
import shlex
from collections.abc import Callable

from pipeline.screening.inspection import HOME, expand_tilde
from pipeline.screening.values import MAX_LENGTH, SEPARATOR, UNKNOWN, Value, either, is_known, unknown_from

REFERENCE = "\ufdd7"  # starts the dotted name of a module or of something inside one; "()" marks a call's result

_SEPARATORS = SEPARATOR + "\ufde1\ufde2\ufde3\ufde4"  # of a list, of a list inside it, and so on
_NEST = str.maketrans(_SEPARATORS, _SEPARATORS[1:] + UNKNOWN)
_UNNEST = str.maketrans(_SEPARATORS[1:], _SEPARATORS[:-1])
_PATHS = ("pathlib.Path", "pathlib.PosixPath", "pathlib.PurePath", "pathlib.PurePosixPath", "os.path.join")
_UNCHANGED = (
    "str list tuple set sorted iter bytes os.fspath os.fsdecode os.path.abspath os.path.realpath os.path.normpath "
    "glob.glob glob.iglob urllib.request.Request textwrap.dedent compile shutil.which"
)
_TEMPORARY = ("tempfile.mkdtemp", "tempfile.gettempdir", "tempfile.TemporaryDirectory", "tempfile.mktemp")
_MAX_SPLIT = 5000  # characters
_UNCHANGED_METHODS = ("encode", "decode", "resolve", "absolute", "as_posix", "copy")
_FIELD = re.compile(r"\{(\w{0,40})(?:[:!][^{}]{0,40})?\}")
_PERCENT = re.compile(r"%(?:\(\w{1,40}\))?[-#0-9. +]{0,20}[a-z]")


def as_text(text: str) -> str:
    """An object that is no string is unknown inside one."""
    return unknown_from([text]) if text.startswith(REFERENCE) else text


def items(text: str) -> list[str]:
    return [item.translate(_UNNEST) for item in text.removesuffix(SEPARATOR).split(SEPARATOR)]


def elements(value: Value) -> Value:
    """What a loop over the value may yield."""
    return either(item for text in value for item in items(_spliced(text)))


def as_list(texts: list[str]) -> str:
    """Each item is followed by a separator, so that a list of one differs from a string."""
    fits = sum(map(len, texts)) < MAX_LENGTH
    return "".join(text.translate(_NEST) + SEPARATOR for text in texts) if fits else UNKNOWN


def as_items(value: Value, is_spread: bool) -> Value:
    """The value as a part of a list: one item, or all of its own."""
    return tuple(_spliced(text) if is_spread else as_list([text]) for text in value)


def _spliced(text: str) -> str:
    return text if not text or text.endswith(SEPARATOR) else (text if SEPARATOR in text else as_text(text)) + SEPARATOR


def join_path(pieces: list[str]) -> str:
    return posixpath.join(*map(as_text, pieces or ["."]))[:MAX_LENGTH]


def percent_format(template: str, values: str) -> str:
    remaining = iter(items(values))
    return _PERCENT.sub(lambda _: as_text(next(remaining, UNKNOWN)), template)


def function_result(name: str, arguments: list[str]) -> str | None:
    """None where the function is not one that builds text."""
    first = arguments[0] if arguments else UNKNOWN
    if name in _PATHS:
        return join_path(arguments)
    if name in ("os.getenv", "os.environ.get"):
        return HOME if first == "HOME" else (arguments[1:] or [UNKNOWN])[0]
    try:
        return _FROM_FIRST_ARGUMENT[name](first) if name in _FROM_FIRST_ARGUMENT else None
    except ValueError:
        return UNKNOWN


_FROM_FIRST_ARGUMENT: dict[str, Callable[[str], str | None]] = {
    **dict.fromkeys(_UNCHANGED.split(), lambda text: text),
    **dict.fromkeys(_TEMPORARY, lambda _: "/tmp/scratch"),
    "pathlib.Path.home": lambda _: HOME,
    "os.path.expanduser": expand_tilde,
    "os.path.dirname": lambda path: posixpath.dirname(path) or UNKNOWN,
    "os.path.basename": lambda path: posixpath.basename(path) or UNKNOWN,
    "os.scandir": lambda folder: as_list([f"{folder}/{UNKNOWN}"]),
    "os.walk": lambda folder: as_list([as_list([f"{folder}/{UNKNOWN}", UNKNOWN, UNKNOWN])]),
    "urllib.parse.urljoin": lambda base: f"{base}/{UNKNOWN}",
    "shlex.quote": lambda text: shlex.quote(as_text(text)),
    "shlex.split": lambda text: as_list(shlex.split(text[:_MAX_SPLIT])),
    "chr": lambda number: chr(int(number) % 128),
    "base64.b64decode": lambda text: base64.b64decode(text).decode("latin-1") if is_known(text) else None,
    "bytes.fromhex": lambda text: bytes.fromhex(text).decode("latin-1") if is_known(text) else None,
}


def method_result(receiver: str, method: str, arguments: list[str], keywords: dict[str, str]) -> str:
    first = as_text(arguments[0]) if arguments else ""
    if method in _UNCHANGED_METHODS:
        return receiver
    if method in ("strip", "rstrip", "lstrip"):
        return str(getattr(receiver, method)(first or None))
    if method == "joinpath":
        return join_path([receiver, *arguments])
    if method == "expanduser":
        return expand_tilde(receiver)
    if method in ("iterdir", "glob", "rglob"):
        return f"{receiver}/{UNKNOWN}"
    if len(receiver) * sum(map(len, [*arguments, *keywords.values()])) < MAX_LENGTH * 10:
        if method == "join":
            return receiver.join(map(as_text, items(first)))
        if method == "format":
            remaining = iter(arguments)
            fields = {**{str(index): text for index, text in enumerate(arguments)}, **keywords}
            return _FIELD.sub(lambda field: as_text(fields.get(field[1]) or next(remaining, UNKNOWN)), receiver)
        if method == "split" and (is_known(receiver) or not first):
            return as_list(receiver.split(first or None))
        if method == "replace" and len(arguments) == 2 and is_known(receiver + first):
            return receiver.replace(first, as_text(arguments[1]))
        if method in ("lower", "upper"):
            return receiver.lower() if method == "lower" else receiver.upper()
    return unknown_from([receiver])
