"""Reads an agent's source as bytes. Nothing here imports, compiles or runs it."""

import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pipeline.bundled import SANDBOX
from pipeline.errors import InputError
from pipeline.keys import hash_bytes, hash_json
from pipeline.records.tasks import Task
from pipeline.scenarios.contract import SHARED_REFERENCES, solver_file
from pipeline.store.workspace import Workspace
from pipeline.terminal import abridged, note

BASELINE = "builtin:baseline"

_PACKAGE = "_agent"
_MAX_BYTES = 32 << 20
_MAX_FILES = 5000
_ENTRY_FILES = ("__init__.py", "agent.py", "main.py", "__main__.py")
_LEFT_OUT = ("private", "cache", "reports", "__pycache__")
_SPEC = re.compile(r"module:(?P<path>.+):(?:(?P<module>[\w.]+)\.)?(?P<function>\w+)", re.DOTALL)


@dataclass(frozen=True)
class Agent:
    name: str
    files: Mapping[str, bytes]  # of one package, by path from the folder above it
    module: str
    function: str
    is_baseline: bool = False

    @cached_property
    def hash(self) -> str:
        return hash_json([{path: hash_bytes(data) for path, data in self.files.items()}, self.module, self.function])

    def for_task(self, task: Task) -> "Agent":
        """The baseline is given a kind's own reference solver in the place of its family's."""
        if not (self.is_baseline and task.reference):
            return self
        path, source = f"{_PACKAGE}/solvers/{solver_file(task.domain)}", task.reference.encode()
        return self if self.files.get(path) == source else replace(self, files={**self.files, path: source})


def read_agent(workspace: Workspace, spec: str, output: Path | None = None) -> Agent:
    """`output` is left out of a folder, or writing the result would change the agent."""
    if spec == BASELINE:
        files = {f"{_PACKAGE}/solvers/{path.name}": path.read_bytes() for path in SHARED_REFERENCES.glob("*.py")}
        files[f"{_PACKAGE}/agent.py"] = (SANDBOX / "agent" / "baseline.py").read_bytes()
        return Agent(BASELINE, files, f"{_PACKAGE}.agent", "attempt", is_baseline=True)
    found = _SPEC.fullmatch(spec)
    if not found:
        raise InputError(f"--agent must be {BASELINE} or module:/path/to/agent.py:attempt, not {spec!r}")
    path, function = Path(os.path.realpath(os.path.expanduser(found["path"]))), found["function"]
    name = f"{os.fsencode(path.name).decode(errors='replace')}:{spec.rpartition(':')[2]}"
    secrets = [
        folder.resolve() for folder in (workspace.private, workspace.cache, workspace.reports, SHARED_REFERENCES)
    ]
    if folder := next((folder for folder in secrets if path.is_relative_to(folder)), None):
        raise InputError.at(path, None, f"an agent cannot lie in {folder}, since nothing there may enter its container")
    if path.is_dir():
        sources = _read_files(path, _folder_files(path, [*secrets, *([output.resolve()] if output else [])]))
        # A package may import itself by name.
        is_named = "__init__.py" in sources and path.name.isidentifier() and path.name not in sys.stdlib_module_names
        package = path.name if is_named else _PACKAGE
        module = found["module"] or _entry_module(path, sources, function)
        _require_function(path, sources, module, function)
        files = {f"{package}/{relative}": data for relative, data in sources.items()}
        return Agent(name, files, f"{package}.{module}".removesuffix(".__init__"), function)
    if not path.is_file():
        raise InputError.at(path, None, "there is no such agent file or folder")
    if found["module"]:
        raise InputError(f"{path} is a file, so name only its function, as in module:{path}:{function}")
    source = _read_files(path.parent, [path])[path.name]
    _require_function(path, {"agent.py": source}, "agent", function)
    return Agent(name, {f"{_PACKAGE}/agent.py": source}, f"{_PACKAGE}.agent", function)


def _folder_files(root: Path, excluded: Collection[Path]) -> Iterator[Path]:
    left_out = []
    for folder, children, files in os.walk(root):
        paths = [Path(folder, name) for name in sorted((*children, *files))]
        kept = [path for path in paths if path not in excluded and _may_copy(path)]
        left_out += [str(p.relative_to(root)) for p in paths if p not in kept and p.name != "__pycache__"]
        children[:] = [path.name for path in kept if path.is_dir()]
        yield from (path for path in kept if path.is_file())
    if left_out:
        note(f"Not copied from the agent's folder: {abridged(left_out, 8)}")


def _may_copy(path: Path) -> bool:
    """Hidden files and *.key are where credentials live."""
    if path.is_symlink() or path.name.startswith(".") or path.suffix == ".key":
        return False
    return not path.is_dir() or not (path.name in _LEFT_OUT or (path / "pyvenv.cfg").exists())


def _read_files(root: Path, paths: Iterable[Path]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    size = 0
    for path in paths:
        size += path.stat().st_size
        if size > _MAX_BYTES or len(files) == _MAX_FILES:
            raise InputError.at(
                path, None, f"an agent may hold {_MAX_BYTES >> 20} MiB and {_MAX_FILES:,} files at most"
            )
        files[path.relative_to(root).as_posix()] = path.read_bytes()
    return files


def _require_function(path: Path, sources: Mapping[str, bytes], module: str, function: str) -> None:
    """A mistyped name would be ranked with a score of 0."""
    stem = module.replace(".", "/")
    source = sources.get(f"{stem}/__init__.py", sources.get(f"{stem}.py"))
    if source is None:
        raise InputError.at(path, None, f"it has no module {module}")
    if not re.search(rb"(?<!\w)%b(?!\w)|import\s*\*|__getattr__" % re.escape(function.encode()), source):
        raise InputError.at(path, None, f"it has no function {function}")


def _entry_module(folder: Path, sources: Mapping[str, bytes], function: str) -> str:
    name = re.escape(function.encode())
    provides = re.compile(
        rb"^(?:def %b\b|%b *[=:]|from \S+ import (?:[^\n(]*|\([^)]*)(?:\b%b\b|\*))" % ((name,) * 3), re.M
    )
    found = [path for path, data in sources.items() if re.fullmatch(r"\w+\.py", path) and provides.search(data)]
    usual = [path for path in _ENTRY_FILES if path in found]
    if not usual and len(found) != 1:
        cause = f"{'several files have' if found else 'no file at the top has'} a function {function}"
        raise InputError.at(folder, None, f"{cause}; name its module too, as in module:{folder}:agent.{function}")
    return (usual or found)[0].removesuffix(".py")
