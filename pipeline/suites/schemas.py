"""The records of a suite file."""

import json
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from pipeline.checkers.output import OutputSpec, check_expected
from pipeline.checkers.rubric import RubricSpec
from pipeline.inputs.entries import Entry, Id, Keyword, Label, Text, Texts, Weight
from pipeline.inputs.values import as_number
from pipeline.inputs.yaml_document import as_json
from pipeline.records.tasks import LEVELS, PROFILES, UNCLASSIFIED, Language
from pipeline.suites.case_files import work_files

MAX_TIMEOUT_S = 3600

_RETIRED_PROFILES = ("enterprise", "local-only", "cloud-comparison")  # in the first rubric-v2 datasets


def _level(text: str) -> str:
    for level in LEVELS:
        if text.strip().lower() in (level.lower(), level[:2].lower()):
            return level
    raise ValueError(f"must be one of: {', '.join(LEVELS)}")


def _profiles(names: list[str]) -> list[str]:
    kept = [name for name in (name.strip().lower() for name in names) if name not in _RETIRED_PROFILES]
    if not kept or set(kept) - set(PROFILES):
        raise ValueError("must list quick, standard or both")
    return kept


Profiles = Annotated[Texts, AfterValidator(_profiles)]


class Manifest(Entry):
    format: Annotated[str, Keyword] = Field(alias="schema")  # a built-in format, or the name of a checker
    dataset_id: Id
    dataset_version: Text
    benchmark_version: str | None = None
    description: str | None = None
    shuffle: bool | None = None


class TaskEntry(Entry):
    id: Id
    prompt: Text
    domain: Label = UNCLASSIFIED
    capability: Label = UNCLASSIFIED
    difficulty: Label = UNCLASSIFIED
    weight: Weight = 1.0
    profiles: Profiles = ["standard"]
    reference: str | None = None


class Example(Entry):
    """An answer with its author's labels."""

    answer: Text
    met: Texts  # the criteria, or fields, that it earns; it should earn no other
    fatal: Texts = Field(default_factory=list)  # the fatal rules that it trips


class TextEntry(TaskEntry):
    wrong_answer: str | None = None
    examples: list[Example] = Field(default_factory=list)

    def task_notes(self) -> dict[str, Any]:
        return self.model_dump(include={"examples"}) if self.examples else {}


class Question(TextEntry, RubricSpec):
    """Of rubric-v3."""

    difficulty: Annotated[str, AfterValidator(_level)] = UNCLASSIFIED
    expected_artifacts: Texts = Field(default_factory=list)
    tags: Texts = Field(default_factory=list)
    category: str | None = None
    source: str | None = None

    def task_notes(self) -> dict[str, Any]:
        own = self.model_dump(include={"expected_artifacts", "tags", "category", "source"}, exclude_none=True)
        return own | super().task_notes()


class QuestionV2(Question):
    @model_validator(mode="after")
    def _follows_rubric_v2(self) -> Self:
        if missing := {"domain", "capability", "difficulty", "weight", "profiles"} - self.model_fields_set:
            raise ValueError(f"{', '.join(sorted(missing))}: required in rubric-v2")
        if any(rule.accept for rule in (*self.rubric, *self.fatal_errors)):
            raise ValueError("`accept` needs the schema rubric-v3")
        if bare := [rule.id for rule in (*self.rubric, *self.fatal_errors) if not rule.has_terms]:
            raise ValueError(f"{bare[0]} needs a non-empty list of `patterns`; a description alone needs rubric-v3")
        if any(c.contradicted_by or c.outright for c in self.rubric) or any(rule.costs for rule in self.fatal_errors):
            raise ValueError("`contradicted_by`, `outright` and `costs` need the schema rubric-v3")
        return self


class CaseEntry(Entry):
    files: Annotated[dict[str, bytes], BeforeValidator(work_files)] = {}
    expected: Any

    def expected_text(self, match: str) -> str:
        if isinstance(self.expected, str):
            return str(self.expected)
        if match == "lines" and isinstance(self.expected, list):
            return "\n".join(map(str, self.expected))
        return json.dumps(as_json(self.expected))


class ScriptEntry(TaskEntry):
    language: Annotated[Language, Keyword] = "bash"
    timeout_s: Annotated[float, BeforeValidator(as_number), Field(gt=0, le=MAX_TIMEOUT_S)] = 10.0
    cases: list[CaseEntry] = Field(min_length=1)


class ScriptTask(ScriptEntry, OutputSpec):
    @model_validator(mode="after")
    def _expects_text_that_can_match(self) -> Self:
        for index, case in enumerate(self.cases):
            try:
                case.expected = case.expected_text(self.match)
                check_expected(self.match, case.expected)
            except ValueError as error:
                raise ValueError(f"cases[{index}].expected: {error}") from error
        return self
