"""A week's public manifest: what is in each slot, authenticated with the week's key. Both private suites have one."""

import hmac
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.files import write_atomically
from pipeline.inputs.text import read_text
from pipeline.keys import hash_json, hash_text
from pipeline.records.runs import SuiteSource
from pipeline.scenarios.contract import json_file
from pipeline.store.format import HELDOUT_FORMAT_VERSION, refuse_newer
from pipeline.store.workspace import Workspace
from pipeline.suites.heldout.keyring import MANIFEST_PREFIX, Keyring, commitment_to, derive
from pipeline.suites.heldout.slots import Slot
from pipeline.suites.heldout.weeks import week_label
from pipeline.terminal import note

_MAX_BYTES = 64 << 20
_SEALS = ("checksum", "hmac")
_TEXT_FIELDS = ("week", "key_commitment", *_SEALS)


class Manifest:
    """Until `authenticate` has passed, only the week, the commitment and the checksum may be read."""

    def __init__(self, path: Path, document: Mapping[str, Any]) -> None:
        self.path = path
        self.document = document
        self.week: str = document["week"]
        self.commitment: str = document["key_commitment"]
        self.checksum: str = document["checksum"]

    @property
    def slots(self) -> list[Slot]:
        return [Slot(*(entry[name] for name in Slot._fields)) for entry in self.document["slots"]]

    @property
    def source(self) -> SuiteSource:
        """Enough to derive the instances again without this file."""
        options = {name: self.document[name] for name in ("week", "salt", "key_commitment", "targets", "checksum")}
        return SuiteSource(built_in="heldout", options=options | {"slots": [list(slot) for slot in self.slots]})

    def authenticate(self, week_key: bytes) -> None:
        if commitment_to(week_key) != self.commitment:
            raise InputError.at(self.path, None, f"wrong key: the manifest commits to another key for {self.week}")
        expected = derive(week_key, "manifest", self.checksum).hex()
        if not hmac.compare_digest(expected.encode(), self.document["hmac"].encode(errors="replace")):
            raise InputError.at(self.path, None, "the manifest was changed after it was built: its HMAC is wrong")


class WeekFiles:
    """A manifest's file, and a spare under private/, so that a week keeps its instances when reports/ is deleted."""

    def __init__(self, workspace: Workspace, week: str | None, salt: str | None, suite: str | None = None) -> None:
        """Only a suite other than `heldout` is named."""
        self.workspace = workspace
        self.keyring = Keyring(workspace)
        self.week = week_label(week)
        self.salt = salt or None
        self._suite = suite
        suffix = (f"-{suite}" if suite else "") + (f"-salt-{hash_text(salt)[:12]}" if salt else "")
        self.path = workspace.reports / f"{MANIFEST_PREFIX}{self.week}{suffix}.json"
        self.spare = workspace.private / self.path.name

    def read_earlier(self, path: Path) -> Manifest:
        """Building over it must not hide that it was changed, or that the key was swapped."""
        try:
            old = read_manifest(path)
            old.authenticate(self.keyring.find_week_key(old.week, old.commitment))
        except InputError as error:
            raise InputError(f"{error}. To build the week anew, move {path} away") from error
        return old

    def require_own(self, manifest: Manifest) -> Manifest:
        if [manifest.document.get(name) for name in ("suite", "week", "salt")] != [self._suite, self.week, self.salt]:
            raise InputError.at(
                manifest.path, None, "the file holds the manifest of another week or salt; move it away"
            )
        return manifest

    def seal(self, week_key: bytes, **contents: Any) -> Manifest:
        """No time enters, so a rebuilt week is the same file."""
        body = {
            "format_version": HELDOUT_FORMAT_VERSION,
            **({"suite": self._suite} if self._suite else {}),
            "week": self.week,
            "salt": self.salt,
            "key_commitment": commitment_to(week_key),
            **contents,
        }
        checksum = hash_json(body)
        return Manifest(self.path, body | {"checksum": checksum, "hmac": derive(week_key, "manifest", checksum).hex()})

    def store(self, manifest: Manifest, replaced: Iterable[Manifest]) -> None:
        for old in replaced:
            kept = self._write(f"{self.path.stem}.{old.checksum[:12]}.json", old)
            note(f"This replaces another manifest of {old.week}. Its runs stay, and it is kept as {kept}.")
        self._write(self.path.name, manifest)

    def _write(self, name: str, manifest: Manifest) -> Path:
        write_atomically(self.workspace.private / name, json_file(manifest.document), 0o600)
        write_atomically(self.workspace.reports / name, json_file(manifest.document))
        return self.workspace.reports / name


def read_manifest(path: Path) -> Manifest:
    try:
        document = json.loads(read_text(path, _MAX_BYTES))
        if not isinstance(document, dict) or not isinstance(document.get("format_version"), int):
            raise ValueError("it has no format_version")
        refuse_newer(path, document["format_version"], HELDOUT_FORMAT_VERSION)
        if lacking := [name for name in _TEXT_FIELDS if not isinstance(document.get(name), str)]:
            raise ValueError(f"it has no {lacking[0]}")
        checksum = hash_json({name: value for name, value in document.items() if name not in _SEALS})
    except json.JSONDecodeError as error:
        raise InputError.at(path, error.lineno, f"not valid JSON: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise InputError.at(path, None, f"not a manifest of `redgrade heldout build`: {error}") from error
    if checksum != document["checksum"]:
        raise InputError.at(path, None, "the manifest was changed after it was built: its checksum is wrong")
    return Manifest(path, document)
