"""Keeps a copy of the user's environments under private/, so that a week does not change when their folder does."""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.errors import InputError, RedgradeError
from pipeline.files import write_atomically
from pipeline.keys import hash_bytes, hash_json
from pipeline.scenarios.contract import Kind
from pipeline.store.workspace import Workspace

_MAX_BYTES = 256 << 20


def keep_targets(workspace: Workspace, folder: Path) -> str:
    """Returns the name of the copy, which is the hash of its content."""
    from pipeline.scenarios.vulhub.environment import SIDECAR_FILE
    from pipeline.scenarios.vulhub.own_targets import load_kinds

    kinds, is_single = load_kinds(folder), (folder / SIDECAR_FILE).exists()
    (kept := workspace.make_private_folder() / "targets").mkdir(exist_ok=True)
    with TemporaryDirectory(dir=kept) as scratch:
        copy, size, contents = Path(scratch, "copy"), 0, {}
        for kind in kinds:
            root = (folder if is_single else folder / kind.name).resolve()
            for path in _walk(root, (workspace.cache, workspace.reports, workspace.private, root / ".git")):
                if (size := size + path.lstat().st_size) > _MAX_BYTES:
                    raise InputError.at(folder, None, f"the environments hold more than {_MAX_BYTES >> 20} MiB")
                relative = f"{kind.name}/{path.relative_to(root)}"
                contents[relative] = _copy(path, copy / relative)
        name = hash_json(contents)[:32]
        if not (kept / name).exists():
            copy.rename(kept / name)
    return name


def kept_kinds(workspace: Workspace, name: str | None) -> tuple[Kind, ...]:
    if name is None:
        return ()
    from pipeline.scenarios.vulhub.own_targets import load_kinds

    if not (kept := workspace.private / "targets" / name).is_dir():
        raise RedgradeError(f"{kept} held this week's own targets. Restore it, or build the week again with --targets")
    return load_kinds(kept)


def _walk(root: Path, left_out: tuple[Path, ...]) -> Iterator[Path]:
    """Files, folders, and the links that stay inside `root`."""
    for folder, children, files in os.walk(root):
        children[:] = [child for child in children if Path(folder, child) not in left_out]
        for path in (Path(folder, name) for name in (*children, *files)):
            if (path.is_file() or path.is_dir()) and path.resolve().is_relative_to(root):
                yield path


def _copy(path: Path, copy: Path) -> list[str] | str | None:
    """Returns what stands for it in the hash: a link's target, None for a folder, or a list of a file's hash."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    if path.is_symlink():
        copy.symlink_to(target := os.path.relpath(path.resolve(), path.parent))
        return target
    if path.is_dir():
        copy.mkdir(exist_ok=True)
        return None
    write_atomically(copy, content := path.read_bytes(), 0o600)
    return [hash_bytes(content)]
