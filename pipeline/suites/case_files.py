"""The files of a script task's case: written out in the suite, or named there and read from beside it."""

from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ValidationInfo

from pipeline.containers.request import check_paths
from pipeline.inputs.entries import Reading
from pipeline.inputs.values import with_field_names
from pipeline.keys import hash_bytes

MAX_CASE_BYTES = 16 << 20

_TOO_LARGE = f"a case's files may hold {MAX_CASE_BYTES >> 20} MiB in all"


def work_files(given: Any, info: ValidationInfo) -> dict[str, bytes]:
    if not isinstance(given, dict):
        raise ValueError("must give each file's name with its content, or with {path: FILE}")
    files, size = {}, 0
    for name, content in given.items():
        files[path := str(PurePosixPath(name))] = _content(name, content, info.context)
        if (size := size + len(content if isinstance(content, str) else files[path])) > MAX_CASE_BYTES:
            raise ValueError(_TOO_LARGE)
    check_paths(files, is_absolute=False, error=ValueError)
    return files


def _content(name: str, content: Any, reading: Any) -> bytes:
    if isinstance(content, bytes):
        return content
    if isinstance(content, str | int | float) and not isinstance(content, bool):
        return str(content).encode()
    if isinstance(content, dict) and list(fields := with_field_names(content)) == ["path"]:
        return _read(str(fields["path"]), reading)
    raise ValueError(f"{name!r} must be text, !!binary data or {{path: FILE}}")


def _read(written: str, reading: Reading) -> bytes:
    """A suite may come from a stranger, and what it names is shown to scripts and models."""
    try:
        folder = reading.folder.resolve()
        path = (folder / written.replace("\\", "/")).resolve()
        if not path.is_relative_to(folder):
            raise ValueError(f"{written!r} lies outside the suite's folder")
        if _may_be_secret(path, folder):
            raise ValueError(f"{written!r} is hidden or lies among a workspace's keys, so a suite may not read it")
        if not path.is_file():
            raise ValueError(f"{written!r} is not a file in {folder}")
        if path.stat().st_size > MAX_CASE_BYTES:
            raise ValueError(_TOO_LARGE)
        data = path.read_bytes()
    except (OSError, RuntimeError) as error:
        raise ValueError(f"{written!r} cannot be read: {error}") from error
    reading.file_hashes.append(hash_bytes(data))
    return data


def _may_be_secret(path: Path, folder: Path) -> bool:
    is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
    return is_hidden or any(each.name == "private" and (each / "eval.key").exists() for each in path.parents)
