"""From what the user typed to a suite's source, and from a source to today's tasks."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.bundled import DATA
from pipeline.checkers.registry import own_checker
from pipeline.errors import InputError
from pipeline.inputs.values import IdMatcher
from pipeline.records.runs import SuiteSource
from pipeline.records.tasks import PROFILES, Suite
from pipeline.store.workspace import Workspace

PRIVATE = ("heldout", "investigations")  # their instances come from a week's key
BUILT_IN = ("decisions", "knowledge", "shell", *PRIVATE)


def find_sources(
    workspace: Workspace,
    names: Sequence[str],
    week: str | None = None,
    salt: str | None = None,
    levels: str | None = None,
) -> list[SuiteSource]:
    """A name may be a list with commas, unless a file has that very name."""
    split = [part.strip() for name in names for part in ([name] if os.path.exists(name) else name.split(","))]
    return [find_source(workspace, name, week, salt, levels) for name in dict.fromkeys(split)]


def find_source(
    workspace: Workspace, name: str, week: str | None = None, salt: str | None = None, levels: str | None = None
) -> SuiteSource:
    if name == "heldout":
        from pipeline.suites.heldout.building import heldout_source

        return heldout_source(workspace, week, salt)
    if name == "investigations":
        from pipeline.suites.investigations.suite import investigations_source

        return investigations_source(workspace, week, salt, levels)
    if name in BUILT_IN:
        return SuiteSource(built_in=name)
    if not os.path.exists(os.path.expanduser(name)):
        raise InputError(f"{name}: no such file, and not a built-in suite ({', '.join(BUILT_IN)})")
    path = Path(name).expanduser().resolve()
    return SuiteSource(path=str(path.relative_to(workspace.root) if path.is_relative_to(workspace.root) else path))


def source_path(workspace: Workspace, source: SuiteSource) -> Path | None:
    return workspace.root / source.path if source.path else None


def load_suite(workspace: Workspace, source: SuiteSource, repeats: int = 1) -> Suite:
    """`repeats` matters to a suite that has an instance or a prompt for each."""
    if source.built_in == "heldout":
        from pipeline.suites.heldout.suite import load_heldout

        return load_heldout(workspace, source, repeats)
    if source.built_in == "investigations":
        from pipeline.suites.investigations.suite import outline

        return outline(source, repeats)
    if source.built_in == "shell":
        from pipeline.suites.shell import load_shell

        return load_shell()
    from pipeline.suites.suite_file import load_suite_file

    path = source_path(workspace, source)
    suite = load_suite_file(path, BUILT_IN) if path else load_suite_file(DATA / str(source.built_in))
    return own_checker(suite, suite.tasks[0]).pose(suite, repeats)


def draw_instances(workspace: Workspace, source: SuiteSource, chosen: Suite) -> Suite:
    """Investigations are slow to draw, so `load_suite` gives only their outline, and a run keeps those it drew."""
    if source.built_in != "investigations":
        return chosen
    from pipeline.suites.investigations.suite import with_instances

    return with_instances(workspace, source, chosen)


def select_tasks(suite: Suite, profile: str, picked: Sequence[str] = ()) -> Suite:
    if profile not in PROFILES:
        raise InputError(f"unknown profile {profile!r}; choose {' or '.join(PROFILES)}")
    # Only in rubric-v2 can a question be left out of the standard profile.
    takes_all = profile == "standard" and suite.schema != "rubric-v2"
    tasks = [task for task in suite.tasks if takes_all or profile in task.profiles]
    if not tasks:
        raise InputError(f"the suite {suite.name} has no task in the profile {profile}")
    if picked:
        matcher = IdMatcher(list(dict.fromkeys(task.id for task in tasks)))
        found = {id_: matcher.find(id_) for id_ in picked}
        if unknown := [id_ for id_, match in found.items() if match is None]:
            raise InputError(f"not in the profile {profile} of {suite.name}: {', '.join(unknown)}")
        ids = set(found.values())
        tasks = [task for task in tasks if task.id in ids]
    # A task cannot be graded without its twin.
    ids = {id_ for task in tasks for id_ in (task.id, own_checker(suite, task).twin_of(task))}
    return replace(suite, tasks=tuple(task for task in suite.tasks if task.id in ids))
