"""Opens a text file in whatever encoding an editor or a spreadsheet gave it."""

import io
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from pipeline.errors import InputError
from pipeline.terminal import warn

_CONTAINERS = {b"PK\x03\x04": "a zip archive or a workbook", b"\x1f\x8b": "compressed", b"\xd0\xcf\x11": "a workbook"}
_WIDE_START = re.compile(rb"\xff\xfe|\xfe\xff|\0\0\xfe\xff|.{0,8}?(?:[^\0]\0){3}", re.DOTALL)
# Read as Windows-1251: a word with a letter whose byte is rare in the West (unlike "äöü"), or "не" before another.
_CYRILLIC_WORD = re.compile(r"(?i)(?<![a-zа-я])(?=(?=[а-я]{3})[а-я]*[влмопрстыя]|[а-я]{2} [а-я]{3})[а-я]++(?![a-z])")
_WESTERN_WORD = re.compile(r"(?i)(?<!\\)[a-z][а-я]|[а-я][a-z]")


def open_binary(path: Path, max_bytes: int | None = None) -> BinaryIO:
    try:
        if max_bytes is not None and path.stat().st_size > max_bytes:
            raise InputError.at(path, None, f"the file is larger than the limit of {max_bytes >> 20} MiB")
        return path.open("rb")
    except OSError as error:
        raise InputError.at(path, None, f"cannot be read: {error.strerror}") from error


@contextmanager
def open_text(path: Path, max_bytes: int | None = None) -> Iterator[TextIO]:
    """Every kind of line end is read as a line feed."""
    with open_binary(path, max_bytes) as file, decoded(file, path) as text:
        yield text


def read_text(path: Path, max_bytes: int | None = None) -> str:
    with open_text(path, max_bytes) as text:
        return text.read()


@contextmanager
def decoded(file: BinaryIO, name: Path | str) -> Iterator[TextIO]:
    if not file.seekable():
        file = io.BytesIO(file.read())
    encoding = _find_encoding(file, name)
    file.seek(0)
    try:
        yield io.TextIOWrapper(file, encoding)
    except UnicodeDecodeError as error:
        raise InputError.at(name, None, f"the file is not valid {encoding}; save it as UTF-8") from error


def _find_encoding(file: BinaryIO, name: Path | str) -> str:
    """The library chooses only where there is a choice: left alone, it misreads short UTF-8 and Western texts."""
    head = file.read(512)
    file.seek(0)
    if kind := next((kind for magic, kind in _CONTAINERS.items() if head.startswith(magic)), None):
        raise InputError.at(name, None, f"the file is {kind}, not text; save it as UTF-8 text")
    if _WIDE_START.match(head) or head.count(0) * 4 > len(head):
        return _likeliest(file.read(), "utf_16", "utf_16_le", "utf_16_be", "utf_32") or "utf-16"
    first_odd = next((number for number, line in enumerate(file, 1) if not _is_utf8(line)), None)
    if first_odd is None:
        return "utf-8-sig"
    file.seek(0)
    lines = [line for line in file if not line.isascii()]  # so that a few odd words in a large file count
    sample = b"".join(lines)
    words = sample.decode("cp1251", "replace")
    may_be_cyrillic = len(_CYRILLIC_WORD.findall(words)) > len(_WESTERN_WORD.findall(words))
    encoding = _likeliest(sample, "cp1252", "cp1251") if may_be_cyrillic else _likeliest(sample, "cp1252")
    # Two Cyrillic letters can be valid UTF-8 by chance, so there only a whole line shows that encodings are mixed.
    is_mixed = any(map(_is_utf8, lines)) if encoding == "cp1251" else not sample.decode(errors="ignore").isascii()
    if encoding is None or is_mixed:
        raise InputError.at(name, first_odd, "a byte is not valid UTF-8; save the file as UTF-8 text")
    warn(f"{name}, line {first_odd}: the file is not UTF-8; reading it as Windows-{encoding.removeprefix('cp')}")
    return encoding


def _is_utf8(line: bytes) -> bool:
    return line.isascii() or line.decode(errors="ignore").encode() == line


def _likeliest(sample: bytes, *encodings: str) -> str | None:
    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=list(encodings), threshold=math.inf, preemptive_behaviour=False).best()
    return match.encoding if match else None
