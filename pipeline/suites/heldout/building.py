"""Builds a week of `heldout`, and opens it again."""

from collections.abc import Iterable
from pathlib import Path

from pipeline.errors import InputError
from pipeline.files import write_atomically
from pipeline.records.runs import SuiteSource
from pipeline.scenarios.contract import json_file
from pipeline.store.format import HELDOUT_FORMAT_VERSION
from pipeline.store.workspace import Workspace
from pipeline.suites.heldout.keyring import Keyring
from pipeline.suites.heldout.manifest import Manifest, WeekFiles, read_manifest
from pipeline.suites.heldout.slots import DEFAULT_SLOTS, Deriver, Slot, fill_slots
from pipeline.suites.heldout.targets import keep_targets, kept_kinds
from pipeline.terminal import note, warn


def build_week(
    workspace: Workspace, week: str | None, slots: int, salt: str | None, targets: Path | None = None
) -> Manifest:
    files = WeekFiles(workspace, week, salt)
    with files.keyring.lock():
        return _build(files, slots, targets)


def heldout_source(workspace: Workspace, week: str | None, salt: str | None) -> SuiteSource:
    """Of the manifest that exists, ready for a run; otherwise of a new one."""
    files = WeekFiles(workspace, week, salt)
    with files.keyring.lock():
        if not files.path.exists():
            if not files.spare.exists():
                note(f"Building {files.path}.")
                return _build(files, DEFAULT_SLOTS, None).source
            write_atomically(files.path, files.spare.read_bytes())
        return files.require_own(open_for_run(workspace, files.path)).source


def open_for_run(workspace: Workspace, path: Path) -> Manifest:
    manifest = read_manifest(path)
    if suite := manifest.document.get("suite"):
        raise InputError.at(path, None, f"a manifest of {suite}, which is played with `generate --suite {suite}`")
    manifest.authenticate(Keyring(workspace).find_week_key(manifest.week, manifest.commitment))
    require_same_instances(manifest, deriver_of(workspace, manifest.source), manifest.slots)
    warn_of_spent_key(workspace, manifest)
    return manifest


def require_same_instances(manifest: Manifest, deriver: Deriver, slots: Iterable[Slot]) -> None:
    for slot in slots:
        drawn, entry = deriver.draw(slot, 0), manifest.document["slots"][slot.slot]
        if drawn.entry["instance_hmac"] != entry["instance_hmac"]:
            raise InputError(
                f"{manifest.path}: slot {slot.slot} was built by another {slot.family} generator (version "
                f"{entry['generator_version']}; this is {drawn.kind.version}), and cannot be derived "
                "again. Use the redgrade that built it, or build the week again; earlier runs keep their instances"
            )


def warn_of_spent_key(workspace: Workspace, manifest: Manifest) -> None:
    if revealed_mark(workspace, manifest.commitment).exists():
        warn(f"the key of {manifest.week} was revealed, so its instances are no longer held out")
    elif not Keyring(workspace).is_current(manifest.week, manifest.commitment):
        suite = f" --suite {manifest.document['suite']}" if "suite" in manifest.document else ""
        command = f"redgrade heldout build --week {manifest.week}{suite}"
        warn(f"{manifest.path} was built with a retired key; `{command}` uses the new one")


def deriver_of(workspace: Workspace, source: SuiteSource) -> Deriver:
    options = source.options
    week_key = Keyring(workspace).find_week_key(options["week"], options["key_commitment"])
    return Deriver(week_key, options["salt"], kept_kinds(workspace, options["targets"]))


def revealed_mark(workspace: Workspace, commitment: str) -> Path:
    return workspace.private / "revealed" / commitment


def _build(files: WeekFiles, slots: int, targets: Path | None) -> Manifest:
    workspace, week_key = files.workspace, files.keyring.current_week_key(files.week)
    earlier = [files.read_earlier(path) for path in (files.spare, files.path) if path.exists()]
    kept_targets = keep_targets(workspace, targets) if targets else None
    deriver = Deriver(week_key, files.salt, kept_kinds(workspace, kept_targets))
    entries, canaries = [], []
    for slot in fill_slots(files.week, slots, deriver.users_kinds, earlier[0].slots if earlier else ()):
        drawn = deriver.draw(slot, 0)
        entries.append(drawn.entry)
        canaries.append({"slot": slot.slot, "nonce": 0, "truth": drawn.case.truth})
    manifest = files.seal(week_key, targets=kept_targets, slots=entries)
    private = {"format_version": HELDOUT_FORMAT_VERSION, "checksum": manifest.checksum, "canaries": canaries}
    name = f"canaries-{files.week}.{manifest.checksum[:12]}.json"
    write_atomically(workspace.make_private_folder() / name, json_file(private), 0o600)
    files.store(manifest, replaced={old.checksum: old for old in earlier if old.checksum != manifest.checksum}.values())
    return manifest
