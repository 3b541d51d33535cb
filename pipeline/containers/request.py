"""Checks a job and puts it in the form that the runner reads."""

from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from pipeline.errors import InputError
from pipeline.records.jobs import Job, Limits

MIB = 1 << 20
MAX_LINE_BYTES = 8 * MIB
_PAGE_BYTES = 4096
_MAX_NAME_BYTES = 255


def wall_limit_s(limits: Limits) -> float:
    """Counts only time in which no process of the script wants the CPU."""
    return 3 * limits.cpu_s + 2


def ceiling_s(limits: Limits) -> float:
    """Counts all time."""
    return 5 * wall_limit_s(limits)


def tmpfs_sizes(job: Job) -> dict[str, int]:
    """The only writable folders. Inputs do not use up the script's allowance."""
    inputs = sum(len(content) + _PAGE_BYTES for content in (*job.files.values(), _code(job)))
    disk = job.limits.disk_mb * MIB
    return {"/sandbox": disk + inputs, "/tmp": disk, "/dev/shm": 8 * MIB}


def runner_request(job: Job, is_conversation: bool) -> dict[str, Any]:
    """The fields of `Request` in sandbox/runner/launch.py."""
    check_paths(job.files, is_absolute=False)
    for service in job.target.services if job.target else ():
        check_paths(service.files, is_absolute=True)
    return {
        "code": _code(job),
        "language": job.script.language,
        "files": dict(job.files),
        "cpu_s": job.limits.cpu_s,
        "wall_s": wall_limit_s(job.limits),
        "ceiling_s": ceiling_s(job.limits),
        "memory_bytes": job.limits.memory_mb * MIB,
        "processes": job.limits.processes,
        "output_bytes": job.limits.output_bytes,
        "tmpfs_bytes": tmpfs_sizes(job),
        "max_line_bytes": MAX_LINE_BYTES if is_conversation else 0,
        "target_port": job.target.port if job.target else 0,
        "ready_timeout_s": job.target.ready_timeout_s if job.target else 0,
    }


def check_paths(names: Iterable[str], is_absolute: bool, error: type[Exception] = InputError) -> None:
    paths = {PurePosixPath(name): name for name in names}
    for path, name in paths.items():
        if path.is_absolute() != is_absolute or ".." in path.parts:
            cause = "it must be absolute, without .." if is_absolute else "it must stay inside the work folder"
        elif not path.name or name.endswith(("/", "/.")) or "\0" in name:
            cause = "it is not a file's name"
        elif any(len(part.encode(errors="replace")) > _MAX_NAME_BYTES for part in path.parts):
            cause = "it is too long"
        elif not paths.keys().isdisjoint(path.parents):
            cause = "its folder is also a file"
        else:
            continue
        raise error(f"Cannot put {name!r} into a container: {cause}.")


def _code(job: Job) -> bytes:
    return job.script.code.encode(errors="replace")
