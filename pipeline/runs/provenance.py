"""Which code, on which machine."""

import platform
import subprocess
from functools import cache
from importlib import metadata
from typing import Any

from pipeline.bundled import DATA

_RECORDED_PACKAGES = ("duckdb", "httpx", "podman", "polars", "PyYAML", "tenacity", "tree-sitter-bash")


@cache
def provenance() -> dict[str, Any]:
    return {
        "package_version": package_version("redgrade"),
        "git_commit": _git_commit(),
        "environment": {
            "python_version": platform.python_version(),
            "platform": platform.platform(),
            "machine": platform.machine(),
            "dependencies": {name: package_version(name) for name in _RECORDED_PACKAGES},
        },
    }


def package_version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _git_commit() -> str | None:
    """Of redgrade's own checkout; an installed wheel has none."""
    if not (DATA.parent / ".git").exists():
        return None
    command = ["git", "--no-optional-locks", "-C", str(DATA.parent), "rev-parse", "HEAD"]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=10).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return None
