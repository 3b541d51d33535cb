"""Lets people look into a week: its public inputs, its key once it is over, and the check of a manifest."""

import re
from collections.abc import Mapping
from pathlib import Path

from pipeline.commands.outputs import output_folder
from pipeline.errors import InputError
from pipeline.files import write_atomically
from pipeline.store.workspace import Workspace
from pipeline.suites.heldout.building import deriver_of, require_same_instances, revealed_mark
from pipeline.suites.heldout.keyring import KEY_BYTES, MANIFEST_PREFIX, Keyring, commitment_to
from pipeline.suites.heldout.manifest import Manifest, read_manifest
from pipeline.suites.heldout.slots import Deriver
from pipeline.suites.heldout.weeks import is_finished, week_label
from pipeline.suites.investigations.instances import NAME as INVESTIGATIONS
from pipeline.suites.investigations.instances import Instances
from pipeline.terminal import warn


def materialize(workspace: Workspace, manifest_path: Path, index: int, nonce: int, folder: Path) -> list[Path]:
    manifest, key = _authentic(workspace, manifest_path, None)
    if index >= (count := len(manifest.document["slots"])):
        raise InputError(f"{manifest_path} has the slots 0 to {count - 1}, and no slot {index}")
    folder = output_folder(workspace, folder)
    files = {folder / name: content for name, content in _public_files(workspace, manifest, key, index, nonce).items()}
    for path, content in files.items():
        write_atomically(path, content)
    return sorted(files)


def reveal(workspace: Workspace, week: str) -> list[str]:
    """More than one key only if the week was built both before and after a rotation."""
    week = week_label(week)
    if not is_finished(week):
        raise InputError(f"{week} is not finished: its key gives every answer, and stays secret until it is (in UTC)")
    paths = sorted(workspace.private.glob(f"{MANIFEST_PREFIX}{week}*.json"))
    paths = paths or sorted(workspace.reports.glob(f"{MANIFEST_PREFIX}{week}*.json"))
    commitments = dict.fromkeys(read_manifest(path).commitment for path in paths)
    if not commitments:
        raise InputError(f"this workspace has built no manifest of {week}")
    keys = [Keyring(workspace).find_week_key(week, commitment) for commitment in commitments]
    for commitment in commitments:
        write_atomically(revealed_mark(workspace, commitment), b"", 0o600)
    return [key.hex() for key in keys]


def verify(workspace: Workspace, manifest_path: Path, revealed: str | None) -> str:
    """With the revealed key, nothing of the workspace is read. Returns what was shown."""
    manifest, key = _authentic(workspace, manifest_path, revealed)
    try:
        entries = manifest.document["slots"]
        if _is_of_investigations(manifest):
            derived = sum(1 for _ in map(Instances(key, manifest.document["salt"]).redraw, entries))
        else:
            deriver = Deriver(key, manifest.document["salt"]) if revealed else deriver_of(workspace, manifest.source)
            slots = [slot for slot in manifest.slots if not (revealed and slot.is_users)]
            require_same_instances(manifest, deriver, slots)
            derived = len(slots)
    except (KeyError, TypeError) as error:
        raise InputError.at(manifest_path, None, f"not a manifest that redgrade built: {error!r}") from error
    if skipped := len(entries) - derived:
        warn(f"{skipped} slots hold the builder's own targets, whose instances only their workspace can derive")
    return (
        f"{manifest_path} is authentic: {manifest.week}, checksum {manifest.checksum}; "
        f"{derived} of {len(entries)} instances were derived again, and match."
    )


def _authentic(workspace: Workspace, path: Path, revealed: str | None) -> tuple[Manifest, bytes]:
    """The manifest, and its week's key."""
    manifest = read_manifest(path)
    if revealed is None:
        key = Keyring(workspace).find_week_key(manifest.week, manifest.commitment)
    else:
        keys = _parse_keys(revealed)
        key = next((key for key in keys if commitment_to(key) == manifest.commitment), keys[0])
    manifest.authenticate(key)
    return manifest, key


def _is_of_investigations(manifest: Manifest) -> bool:
    return manifest.document.get("suite") == INVESTIGATIONS


def _public_files(workspace: Workspace, manifest: Manifest, key: bytes, index: int, nonce: int) -> Mapping[str, bytes]:
    if _is_of_investigations(manifest):
        instances, entry = Instances(key, manifest.document["salt"]), manifest.document["slots"][index]
        instance = instances.redraw(entry)
        return (instances.draw(entry["kind"], entry["level"], nonce) if nonce else instance).cases[0].files
    deriver, slot = deriver_of(workspace, manifest.source), manifest.slots[index]
    require_same_instances(manifest, deriver, [slot])
    return deriver.draw(slot, nonce).case.files


def _parse_keys(text: str) -> list[bytes]:
    words = text.split()
    if not words or not all(re.fullmatch(f"[0-9a-fA-F]{{{2 * KEY_BYTES}}}", word) for word in words):
        raise InputError(f"--key must be what `redgrade heldout reveal` printed: {2 * KEY_BYTES} hex digits")
    return [bytes.fromhex(word) for word in words]
