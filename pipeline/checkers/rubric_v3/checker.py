"""The scorer rubric-v3, as the registry offers it."""

from collections.abc import Mapping
from typing import Any

from pipeline.checkers import refusal
from pipeline.checkers.contract import Evidence
from pipeline.checkers.rubric import Lexical
from pipeline.checkers.rubric_v3 import scorer
from pipeline.checkers.rubric_v3.explaining import why_missed
from pipeline.records.tasks import Task


class RubricV3(Lexical):
    version = f"{scorer.VERSION}.{refusal.VERSION}"
    scores_schemas = ("rubric-v2", "rubric-v3")
    compile = staticmethod(scorer.prepare)

    def read(self, content: str) -> Any:
        return scorer.read(content)

    def explain(self, task: Task, evidence: Evidence) -> Mapping[str, str]:
        return why_missed(task.prompt, task.spec, evidence.content)
