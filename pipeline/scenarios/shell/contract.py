"""What a task of the shell suite is made of."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from inspect import cleandoc
from typing import Any, Literal

from pipeline.records.tasks import LEVELS, Task
from pipeline.scenarios.stream import Stream

Match = Literal["exact", "lines", "json"]
Json = dict[str, Any]
FilesAndAnswer = tuple[Mapping[str, bytes], Iterable[str] | Json]  # the answer is its lines, or a JSON object
Generate = Callable[[Stream], FilesAndAnswer]  # takes the answer from the facts that it drew, never from the reference

_WEIGHTS = (1.0, 1.0, 1.1, 1.3, 1.5)  # by level


@dataclass(frozen=True)
class Topic:
    domain: str
    capability: str
    exercises: list[tuple[Task, Generate]] = field(default_factory=list)  # the tasks have no cases yet

    def exercise(
        self, task_id: str, *, level: int, match: Match, prompt: str, reference: str, is_quick: bool = False
    ) -> Callable[[Generate], Generate]:
        """Keeps a prompt, its reference script and its generator side by side. `level` is from 1 to 5."""
        task = Task(
            id=task_id,
            prompt=cleandoc(prompt),
            checker="output",
            spec={"match": match},
            domain=self.domain,
            difficulty=LEVELS[level - 1],
            capability=self.capability,
            weight=_WEIGHTS[level - 1],
            profiles=("quick", "standard") if is_quick else ("standard",),
            language="bash",
            reference=cleandoc(reference) + "\n",
        )

        def add(generate: Generate) -> Generate:
            self.exercises.append((task, generate))
            return generate

        return add


def text_file(lines: Iterable[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode()


def json_file(value: Any) -> bytes:
    return json.dumps(value).encode() + b"\n"
