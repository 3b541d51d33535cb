"""A week's manifest of investigations. It commits to the key at once, and gains each task when that is first drawn."""

from collections.abc import Iterable, Mapping
from typing import Any

from pipeline.scenarios.investigations.contract import LEVELS
from pipeline.scenarios.investigations.registry import kind_names
from pipeline.store.workspace import Workspace
from pipeline.suites.heldout.keyring import commitment_to
from pipeline.suites.heldout.manifest import Manifest, WeekFiles
from pipeline.suites.investigations.instances import NAME, Instances


class Week(WeekFiles):
    def __init__(self, workspace: Workspace, week: str | None, salt: str | None) -> None:
        super().__init__(workspace, week, salt, NAME)

    def open(self) -> Manifest:
        """The manifest that exists, whatever key it has; otherwise a new one with no task yet."""
        with self.keyring.lock():
            return self._stored() or self._update(self.keyring.current_week_key(self.week), [], None)

    def build(self) -> Manifest:
        """Every task, with the current key."""
        with self.keyring.lock():
            instances, stored = Instances(self.keyring.current_week_key(self.week), self.salt), self._stored()
            entries = [instances.draw(name, level, 0).entry for name in kind_names() for level in LEVELS]
            return self._update(instances.week_key, entries, stored)

    def entries(self, week_key: bytes) -> dict[str, Mapping[str, Any]]:
        """By task, those that were drawn with this key."""
        with self.keyring.lock():
            return _entries(self._stored(), week_key)

    def record(self, week_key: bytes, drawn: Iterable[Mapping[str, Any]]) -> None:
        with self.keyring.lock():
            stored = self._stored()
            if stored is None or stored.commitment == commitment_to(week_key):
                entries = _entries(stored, week_key) | {entry["task"]: entry for entry in drawn}
                self._update(week_key, entries.values(), stored)

    def _stored(self) -> Manifest | None:
        path = self.path if self.path.exists() else self.spare
        return self.require_own(self.read_earlier(path)) if path.exists() else None

    def _update(self, week_key: bytes, entries: Iterable[Mapping[str, Any]], stored: Manifest | None) -> Manifest:
        ordered = sorted(entries, key=lambda entry: (entry["kind"], entry["level"]))
        manifest = self.seal(week_key, slots=[{**entry, "slot": slot} for slot, entry in enumerate(ordered)])
        self.store(manifest, [stored] if stored and not _instances_of(stored) <= _instances_of(manifest) else [])
        return manifest


def _entries(manifest: Manifest | None, week_key: bytes) -> dict[str, Mapping[str, Any]]:
    if manifest is None or manifest.commitment != commitment_to(week_key):
        return {}
    return {entry["task"]: entry for entry in manifest.document["slots"]}


def _instances_of(manifest: Manifest) -> set[str]:
    return {entry["instance_hmac"] for entry in manifest.document["slots"]}
