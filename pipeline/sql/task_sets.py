"""The stored tasks of runs, and the hashes that say which runs can be compared."""

from collections.abc import Mapping
from functools import cache

from pipeline.keys import hash_json
from pipeline.records.runs import Run
from pipeline.records.tasks import Suite
from pipeline.store.snapshots import load_snapshot
from pipeline.store.workspace import Workspace


class TaskSets:
    """Reads and hashes each snapshot once."""

    def __init__(self, workspace: Workspace) -> None:
        self.suites: dict[str, Suite] = {}  # by snapshot, without cases
        self.tasks_hash = cache(self._tasks_hash)
        self._workspace = workspace

    def suite(self, snapshot: str) -> Suite:
        if snapshot not in self.suites:
            self.suites[snapshot] = load_snapshot(self._workspace, snapshot, with_cases=False)
        return self.suites[snapshot]

    def task_set(self, run: Run, snapshot: str, versions: Mapping[str, str]) -> str:
        suite = self.suite(snapshot)
        solver = solver_of(run, suite)
        # Their versions already set these two apart.
        apart = [] if solver in ("single", "agent") else [solver]
        # A public suite that is asked every week has the same tasks in each.
        apart += [] if suite.is_private else filter(None, [run.source.options.get("week")])
        return hash_json([suite.name, self.tasks_hash(snapshot), versions, *apart])[:12]

    def _tasks_hash(self, snapshot: str) -> str:
        # Held-out runs on one manifest pair up slot by slot, however many repeats each has.
        first = sorted((task for task in self.suite(snapshot).tasks if not task.nonce), key=lambda task: task.id)
        return hash_json([[task.id, task.prompt, task.weight, task.spec, task.cases_hash] for task in first])


def solver_of(run: Run, suite: Suite) -> str:
    """A baseline stands beside the models that were run in the suite's usual way."""
    return run.subject.solver or {"agent": "agent", "baseline": suite.default_solver}.get(run.subject.kind, "single")
