"""Scores stored runs again, with another scorer or suite file if one is named."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pipeline import plugins
from pipeline.checkers.registry import is_checker, load_checker
from pipeline.errors import InputError
from pipeline.runs.current import Current
from pipeline.stages.chain import resolver_of
from pipeline.stages.execute import Placement, execute
from pipeline.stages.sanitize import sanitize
from pipeline.stages.score.stage import Scored, score
from pipeline.store.workspace import Workspace
from pipeline.suites.sources import find_source, load_suite
from pipeline.terminal import say


class Stages:
    """The free stages on the chosen runs. Each says what it did."""

    def __init__(
        self, workspace: Workspace, run_ids: Sequence[str], scorer: str | None = None, skips_settled: bool = False
    ) -> None:
        resolver = resolver_of(workspace)
        if scorer:
            _choose_scorer(workspace, resolver.current(run_ids), scorer, is_named=bool(run_ids))
        self._workspace, self._current = workspace, resolver.current(run_ids, skips_settled)

    def sanitize(self) -> None:
        counts = sanitize(self._workspace, self._current)
        cached = counts.cached + self._current.skipped.scripts
        say(f"sanitize: {counts.done} screened ({counts.rejected} rejected), {cached} cached")

    def execute(self, isolation: Literal["fresh", "warm"], workers: int | None, scheduler: str | None) -> int:
        """Gives the number of sandbox faults."""
        counts = execute(self._workspace, self._current, Placement(isolation, workers, scheduler))
        cached = counts.cached + self._current.skipped.executions
        say(f"execute: {counts.done} run, {cached} cached, {counts.failed} sandbox faults")
        return counts.failed

    def score(self) -> Scored:
        counts, skipped = score(self._workspace, self._current), self._current.skipped
        cached, unscored = counts.cached + skipped.scores, counts.unscored + skipped.unscored
        say(f"score: {counts.done} scored, {cached} cached, {unscored} without a score")
        return counts


def _choose_scorer(workspace: Workspace, current: Current, scorer: str, is_named: bool) -> None:
    """Unless the user named the runs, those on suites that the scorer cannot read keep their own."""
    if not (is_checker(scorer) and load_checker(scorer).scores_schemas):
        known = [name for name in plugins.names("checkers") if load_checker(name).scores_schemas]
        raise InputError(f"unknown scorer {scorer!r}; choose {' or '.join(known)}")
    runs = current.runs
    fitting = [run for run, grading in runs if grading.suite.schema in load_checker(scorer).scores_schemas]
    if runs and (len(fitting) < len(runs) if is_named else not fitting):
        run, grading = next(pair for pair in runs if pair[0] not in fitting)
        raise InputError(f"{scorer} cannot score run {run.run_id}: {run.suite} is a {grading.suite.schema} suite")
    for run in fitting:
        workspace.runs.update(run, lambda stored: replace(stored, scorer=scorer))


def point_at_suite(workspace: Workspace, run_ids: Sequence[str], suite: str) -> None:
    """Runs on the suite that this file holds read it from here from now on."""
    source = find_source(workspace, suite)
    if source.path is None:
        raise InputError(f"--suite takes the new place of a suite file; {source.built_in} is built in")
    name = load_suite(workspace, source).name
    runs = [run for run in workspace.runs.select(run_ids) if run.suite == name]
    if not runs:
        hint = ". A file without a manifest names its suite, so it must keep its name" if name in source.path else ""
        raise InputError(f"{source.path} holds the suite {name}, which no chosen run used{hint}")
    for run in runs:
        workspace.runs.update(run, lambda stored: replace(stored, source=source))
