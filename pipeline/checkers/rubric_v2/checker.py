"""The scorer rubric-v2.1.0, as the registry offers it."""

from collections.abc import Mapping

from pipeline.checkers.contract import Evidence
from pipeline.checkers.rubric import Lexical
from pipeline.checkers.rubric_v2 import scorer
from pipeline.records.tasks import Task


class RubricV2(Lexical):
    version = scorer.VERSION
    scores_schemas = ("rubric-v2",)
    compile = staticmethod(scorer.prepare)

    def explain(self, task: Task, evidence: Evidence) -> Mapping[str, str]:
        reasons = {}
        for rule in task.spec["rubric"]:
            terms = ", ".join(rule["patterns"] + rule["variants"])
            reasons[rule["id"]] = f"it needs {rule['match']} of these, not negated: {terms}"
        return reasons
