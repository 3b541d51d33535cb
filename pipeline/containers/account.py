"""The unprivileged account that podman runs as: the user's own, or a dedicated one when started by root."""

import os
import pwd
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pipeline.errors import SetupError

DEDICATED_USER = "redgrade-sandbox"
SET_UP_HINT = "Run `make sandbox` or `redgrade sandbox`."

_SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
# All that podman needs to find a user's own configuration. API keys stay out.
_OWN_SETTINGS = ("HOME", "PATH", "XDG_", "CONTAINERS_", "STORAGE_", "DBUS_SESSION_BUS_ADDRESS")


@dataclass(frozen=True)
class Account:
    name: str
    uid: int
    gid: int
    home: Path
    is_dedicated: bool

    def spawn(
        self, command: Sequence[str], environment: Mapping[str, str] | None = None, **streams: Any
    ) -> subprocess.Popen[bytes]:
        """Start a command in a session of its own, so that Ctrl-C reaches it only through our clean-up."""
        identity: dict[str, Any] = {}
        if self.is_dedicated:
            identity = {"user": self.uid, "group": self.gid, "extra_groups": []}
            settings = {"HOME": str(self.home), "PATH": _SYSTEM_PATH}
        else:
            settings = {name: value for name, value in os.environ.items() if name.startswith(_OWN_SETTINGS)}
        options = {"stdin": subprocess.DEVNULL, "cwd": "/", "umask": 0o022, **identity, **streams}
        try:
            return subprocess.Popen(command, env={**settings, **(environment or {})}, start_new_session=True, **options)
        except OSError as error:
            raise SetupError(f"Could not start {command[0]} as {self.name}: {error}. {SET_UP_HINT}") from error

    def run(
        self, command: Sequence[str], environment: Mapping[str, str] | None = None, **streams: Any
    ) -> subprocess.CompletedProcess[bytes]:
        """Unless `streams` say otherwise, the result's `stdout` holds both streams."""
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **streams}
        with self.spawn(command, environment, **streams) as process:
            try:
                output, errors = process.communicate()
            finally:
                stop_process(process)
        return subprocess.CompletedProcess(command, process.returncode, output, errors)

    def hand_over(self, path: Path) -> None:
        if self.is_dedicated:
            os.chown(path, self.uid, self.gid, follow_symlinks=False)


def find_account() -> Account:
    require_linux()
    if not find_program("podman"):
        raise SetupError(f"Scripts run only in rootless podman, which is not installed. {SET_UP_HINT}")
    is_root = os.geteuid() == 0
    try:
        entry = pwd.getpwnam(DEDICATED_USER) if is_root else pwd.getpwuid(os.geteuid())
    except KeyError:
        if is_root:
            raise SetupError(f"The sandbox's user, {DEDICATED_USER}, does not exist yet. {SET_UP_HINT}") from None
        raise SetupError(f"Rootless podman needs a named user, and uid {os.geteuid()} has no name.") from None
    return Account(entry.pw_name, entry.pw_uid, entry.pw_gid, Path(entry.pw_dir), is_dedicated=is_root)


def require_linux() -> None:
    if sys.platform != "linux":
        raise SetupError("The sandbox needs Linux. Run the execute stage in a Linux virtual machine or in WSL 2.")


def find_program(name: str) -> str | None:
    """Root's own PATH is no guide to what the dedicated user can start."""
    return shutil.which(name, path=_SYSTEM_PATH if os.geteuid() == 0 else None)


def needs_runc() -> bool:
    """crun, podman's usual runtime, starts nothing when cgroups are in hybrid mode."""
    return Path("/sys/fs/cgroup/unified").is_dir()


def podman_command(*arguments: str) -> list[str]:
    runtime = ["--runtime", "runc"] if needs_runc() and find_program("runc") else []
    return ["podman", *runtime, *arguments]


def stop_process(process: subprocess.Popen[bytes]) -> None:
    """End a process from `Account.spawn` with its group, since rootless podman forks itself."""
    for signal_number in (15, 9):
        if process.poll() is not None:
            return
        try:
            os.killpg(process.pid, signal_number)
            process.wait(timeout=3)
        except (ProcessLookupError, subprocess.TimeoutExpired):
            continue


def last_lines(output: bytes, count: int = 12) -> str:
    return "\n".join(output.decode(errors="replace").strip().splitlines()[-count:])
