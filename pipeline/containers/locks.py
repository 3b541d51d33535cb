"""Locks between redgrade processes on one machine. The kernel frees them when their holder dies."""

import os
import stat
from pathlib import Path
from typing import BinaryIO

from pipeline.errors import SetupError
from pipeline.files import try_lock


def state_folder() -> Path:
    """Holds locks and sockets. It ignores TMPDIR: every process must agree on it, and socket paths must be short."""
    uid = os.geteuid()
    folder = Path("/run/redgrade" if uid == 0 else f"/tmp/redgrade-{uid}")
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
        if found.st_uid != uid or not stat.S_ISDIR(found.st_mode):
            raise SetupError(f"{folder} is not a folder of this user's own. Remove it and try again.")
        folder.chmod(0o711 if uid == 0 else 0o700)
    except OSError as error:
        raise SetupError(f"The sandbox cannot use {folder}: {error.strerror}.") from error
    return folder


def lock_path(name: str) -> Path:
    path = state_folder() / f"{name}.lock"
    path.touch(0o600)
    return path


def take_lock(name: str) -> BinaryIO | None:
    """The lock lasts until the returned file is closed. None: somebody else holds it."""
    file = lock_path(name).open("ab")
    if try_lock(file.fileno()):
        return file
    file.close()
    return None


def lease_number(kind: str, numbers: range) -> tuple[int, BinaryIO]:
    """The lowest number that nobody holds, and its lock."""
    for number in numbers:
        if lock := take_lock(f"{kind}-{number}"):
            return number, lock
    raise OSError(f"all {len(numbers)} sandbox {kind} numbers are in use")
