"""Run manifests: one JSON file each, replaced atomically."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from pipeline.errors import InputError, RedgradeError
from pipeline.files import locked, write_atomically
from pipeline.records.runs import Run, Scoring, Subject, SuiteSource
from pipeline.store.fields import from_document, to_document
from pipeline.store.format import FORMAT_VERSION, refuse_newer


class Manifests:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def all(self) -> list[Run]:
        """Oldest first."""
        runs = [_read(path) for path in self._folder.glob("*.json")]
        return sorted(runs, key=lambda run: (run.started_at, run.run_id))

    def get(self, run_id: str) -> Run | None:
        path = self._path(run_id)
        return _read(path) if path.exists() else None

    def select(self, run_ids: Sequence[str]) -> list[Run]:
        """The runs with these ids or unique starts of ids; with none given, every run."""
        runs = self.all()
        chosen = set()
        for wanted in run_ids:
            found = [run.run_id for run in runs if wanted and run.run_id.startswith(wanted)]
            if len(found) != 1:
                cause = f"{len(found)} runs have ids that start with" if found else "no run has the id"
                raise InputError(f"{cause} {wanted!r}; `redgrade status` lists the runs")
            chosen.update(found)
        return [run for run in runs if run.run_id in chosen or not run_ids]

    def named_or_visible(self, run_ids: Sequence[str]) -> list[Run]:
        return [run for run in self.select(run_ids) if run_ids or not run.is_hidden]

    def save(self, run_id: str, make: Callable[[Run | None], Run]) -> Run:
        """Store what `make` returns for the current manifest, with no other writer in between."""
        with locked(self._folder / ".lock"):
            current = self.get(run_id)
            run = make(current)
            if run != current:
                document = {"format_version": FORMAT_VERSION, **to_document(run)}
                text = json.dumps(document, indent=1, allow_nan=False, default=to_document)
                write_atomically(self._path(run_id), text.encode())
        return run

    def update(self, run: Run, change: Callable[[Run], Run]) -> Run:
        return self.save(run.run_id, lambda current: change(current or run))

    def _path(self, run_id: str) -> Path:
        return self._folder / f"{Path(run_id).name}.json"


def _read(path: Path) -> Run:
    try:
        fields = json.loads(path.read_bytes())
        refuse_newer(path, fields.pop("format_version"))
        return from_document(
            Run,
            fields,
            subject=from_document(Subject, fields["subject"]),
            source=from_document(SuiteSource, fields["source"]),
            picked=tuple(fields["picked"]),
            scorings=tuple(from_document(Scoring, scoring) for scoring in fields["scorings"]),
            other_scorings=tuple(from_document(Scoring, scoring) for scoring in fields.get("other_scorings", ())),
        )
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise RedgradeError(
            f"{path} is damaged ({error}). Restore it, or move it away and repeat the command that made the run: "
            "its answers are stored elsewhere, and are not asked for again."
        ) from error
