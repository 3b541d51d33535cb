"""The built-in suite `investigations`: every kind at every level, with an instance for each repeat."""

from dataclasses import replace

from pipeline.errors import InputError
from pipeline.keys import hash_json
from pipeline.records.runs import SuiteSource
from pipeline.records.tasks import Suite, Task
from pipeline.scenarios.investigations.contract import LEVELS
from pipeline.scenarios.investigations.registry import kind_names, load_kind
from pipeline.scenarios.investigations.tasks import CHECKER
from pipeline.store.workspace import Workspace
from pipeline.suites.heldout.building import warn_of_spent_key
from pipeline.suites.heldout.keyring import Keyring
from pipeline.suites.investigations.instances import NAME, Instance, Instances, task_id
from pipeline.suites.investigations.levels import parse_levels
from pipeline.suites.investigations.week import Week
from pipeline.terminal import note

_QUICK_LEVEL = 2  # or the nearest that was chosen
_MAX_INSTANCES = 1000  # each takes about a second to certify, and all are in memory at once


def investigations_source(workspace: Workspace, week: str | None, salt: str | None, levels: str | None) -> SuiteSource:
    chosen = list(LEVELS) if levels is None else parse_levels(levels)
    manifest = Week(workspace, week, salt).open()
    warn_of_spent_key(workspace, manifest)
    options = {name: manifest.document[name] for name in ("week", "salt", "key_commitment")}
    versions = {name: load_kind(name).version for name in kind_names()}
    return SuiteSource(built_in=NAME, options=options | {"kinds": versions, "levels": chosen})


def outline(source: SuiteSource, repeats: int) -> Suite:
    """The tasks with no instances yet, so that only those which are chosen need be drawn."""
    options = source.options
    levels = options["levels"]
    quick = min(levels, key=lambda level: abs(level - _QUICK_LEVEL))
    if (count := len(options["kinds"]) * len(levels)) * repeats > _MAX_INSTANCES:
        raise InputError(f"{repeats:,} attempts at {count} tasks pass the limit of {_MAX_INSTANCES:,} instances")
    tasks = (
        Task(
            id=task_id(name, level),
            prompt="",
            checker=CHECKER,
            spec={"kind": name, "level": level},
            domain=name,
            difficulty=f"level {level}",
            capability=name,
            profiles=("quick", "standard") if level == quick else ("standard",),
            nonce=nonce,
        )
        for nonce in range(repeats)
        for level in levels
        for name in sorted(options["kinds"])
    )
    dataset_hash = hash_json(dict(options))
    return Suite(NAME, NAME, options["week"], dataset_hash, tuple(tasks), is_private=True, default_solver="tools")


def with_instances(workspace: Workspace, source: SuiteSource, suite: Suite) -> Suite:
    options = source.options
    if changed := [name for name, version in options["kinds"].items() if load_kind(name).version != version]:
        raise InputError(f"these tasks were drawn by another version of {', '.join(changed)}")
    week_key = Keyring(workspace).find_week_key(options["week"], options["key_commitment"])
    week, instances = Week(workspace, options["week"], options["salt"]), Instances(week_key, options["salt"])
    entries = week.entries(week_key).values()
    known = {each["task"]: each for each in entries if each["generator_version"] == options["kinds"].get(each["kind"])}
    if (new := sum(bool(task.nonce) or task.id not in known for task in suite.tasks)) > len(LEVELS):
        note(f"Drawing {new} investigations, and checking that each can be solved.")

    def instance_of(task: Task) -> Instance:
        if not task.nonce and task.id in known:
            return instances.redraw(known[task.id])
        return instances.draw(task.spec["kind"], task.spec["level"], task.nonce or 0)

    drawn = [(task, instance_of(task)) for task in suite.tasks]
    week.record(week_key, [instance.entry for task, instance in drawn if not task.nonce])
    return replace(suite, tasks=tuple(_filled(task, instance) for task, instance in drawn))


def _filled(task: Task, instance: Instance) -> Task:
    examiner = load_kind(task.spec["kind"]).examiner
    return replace(
        task,
        prompt=instance.briefing,
        cases=instance.cases,
        timeout_s=examiner.cpu_s if examiner else task.timeout_s,
        notes={name: instance.entry[name] for name in ("level", "budget", "unit", "reference_score")},
    )
