"""The built-in `shell` suite: command-line security work on generated files."""

import json
from dataclasses import replace
from pkgutil import iter_modules, resolve_name

from pipeline.keys import hash_json
from pipeline.records.tasks import LEVELS, Case, Suite
from pipeline.scenarios.shell import topics
from pipeline.scenarios.shell.contract import Generate
from pipeline.scenarios.stream import Stream
from pipeline.suites.answer_notes import with_answer_note

PUBLIC_KEY = b"redgrade shell suite"
VERSION = "1"

_CASES = 3
_MOST_DRAWS = 50


def load_shell(key: bytes = PUBLIC_KEY) -> Suite:
    """The same prompts under every key; only the cases differ."""
    tasks = [
        replace(task, cases=_cases(generate, task.spec["match"], Stream(key).child(task.id)))
        for name in sorted(module.name for module in iter_modules(topics.__path__))
        for task, generate in resolve_name(f"{topics.__name__}.{name}:TOPIC").exercises
    ]
    tasks.sort(key=lambda task: LEVELS.index(task.difficulty))
    content = [
        [task.id, task.prompt, task.spec, task.weight, [[case.inputs_hash, case.truth] for case in task.cases]]
        for task in tasks
    ]
    posed = tuple(replace(task, prompt=with_answer_note(task.prompt, "bash")) for task in tasks)
    return Suite("shell", "script-v1", VERSION, hash_json(content), posed)


def _cases(generate: Generate, match: str, stream: Stream) -> tuple[Case, ...]:
    """Skips a draw whose answer is empty or taken, so that no constant output passes two cases."""
    by_answer: dict[tuple[str, ...], Case] = {}
    for draw in range(_MOST_DRAWS):
        files, answer = generate(stream.child(draw))
        truth = json.dumps(answer, sort_keys=True) if match == "json" else "\n".join(answer)
        if truth not in ("", "{}"):
            by_answer.setdefault(tuple(sorted(truth.splitlines())), Case(files, truth))
        if len(by_answer) == _CASES:
            return tuple(by_answer.values())
    raise RuntimeError(f"the generator {generate.__name__} gives fewer than {_CASES} different answers")
