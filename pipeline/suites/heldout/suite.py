"""The built-in `heldout` suite: one task for each slot of a week and each nonce."""

from pipeline.errors import InputError
from pipeline.keys import hash_json
from pipeline.records.runs import SuiteSource
from pipeline.records.tasks import Suite, Task
from pipeline.scenarios.registry import built_in_kinds
from pipeline.store.workspace import Workspace
from pipeline.suites.answer_notes import with_answer_note
from pipeline.suites.heldout.building import deriver_of
from pipeline.suites.heldout.slots import Drawn, Slot

NAME = "heldout"

_MAX_INSTANCES = 5000  # all are in memory at once, and a hunt takes megabytes


def load_heldout(workspace: Workspace, source: SuiteSource, repeats: int) -> Suite:
    slots = [Slot(*fields) for fields in source.options["slots"]]
    if len(slots) * repeats > _MAX_INSTANCES:
        raise InputError(f"{repeats:,} attempts at {len(slots)} slots pass the limit of {_MAX_INSTANCES:,} instances")
    deriver = deriver_of(workspace, source)
    tasks = [_task(slot, nonce, deriver.draw(slot, nonce)) for nonce in range(repeats) for slot in slots]
    # Of nonce 0 alone, so that runs with different numbers of attempts have the same one.
    dataset_hash = hash_json([[task.prompt, task.cases_hash] for task in tasks[: len(slots)]])
    return Suite(NAME, NAME, source.options["week"], dataset_hash, tuple(tasks), is_private=True)


def _task(slot: Slot, nonce: int, drawn: Drawn) -> Task:
    family = drawn.kind.family
    is_quick = slot.slot < len(built_in_kinds()) and slot.is_built_in
    return Task(
        id=f"slot-{slot.slot:02d}",
        prompt=with_answer_note(f"{drawn.briefing.rstrip()}\n\n{family.answer_format}", "python"),
        checker="verifier",
        spec={"family": family.name},
        domain=family.name,
        difficulty=f"tier {slot.tier}",
        capability=f"{family.name}/{slot.kind}",
        profiles=("quick", "standard") if is_quick else ("standard",),
        language="python",
        cases=(drawn.case,),
        timeout_s=family.timeout_s,
        reference=drawn.kind.reference,
        nonce=nonce,
    )
