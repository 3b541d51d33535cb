"""A rubric, and what the scorers that look for its terms in a text answer share."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from pipeline.checkers.contract import Checker, Evidence, Weakness
from pipeline.checkers.regexes import REGEX_PREFIX
from pipeline.checkers.rubric_v3.terms import contradictions, requirements
from pipeline.inputs.entries import Entry, Id, Keyword, Texts, Weight
from pipeline.records.grades import Grade
from pipeline.records.tasks import Task

_LEFT_OUT_IF_EMPTY = ("contradicted_by", "costs", "outright")  # so that a rubric without them keeps its keys


class Rule(Entry):
    id: Id
    description: str = ""
    accept: Texts = Field(default_factory=list)
    patterns: Texts = Field(default_factory=list)
    variants: Texts = Field(default_factory=list)
    match: Annotated[Literal["any", "all"], Keyword] = "any"

    @property
    def has_terms(self) -> bool:
        return bool(self.accept or self.patterns)

    @model_validator(mode="after")
    def _compiles(self) -> Self:
        if self.accept and self.patterns:
            raise ValueError("needs a non-empty list of `patterns` or, in rubric-v3, of `accept` entries; not both")
        if not self.has_terms and (not self.description.strip() or self.variants):
            raise ValueError(
                "needs a non-empty list of `patterns` or, in rubric-v3, `accept` entries or a `description` alone"
            )
        # Reading plain patterns is slow, and cannot fail.
        is_plain = all(text.strip() and not text.startswith(REGEX_PREFIX) for text in (*self.patterns, *self.variants))
        if self.accept or not is_plain:
            requirements(self.as_spec())
        return self

    def as_spec(self) -> dict[str, Any]:
        spec = self.model_dump(exclude={"patterns", "variants", "match"} if self.accept else {"accept"})
        return {name: value for name, value in spec.items() if value or name not in _LEFT_OUT_IF_EMPTY}


class Criterion(Rule):
    weight: Weight = 1.0
    metric: Annotated[Literal["technical_accuracy", "completeness", "specificity"], Keyword] = "technical_accuracy"
    contradicted_by: Texts = Field(default_factory=list)
    outright: bool = False

    @model_validator(mode="after")
    def _contradictions_compile(self) -> Self:
        if self.has_terms and self.contradicted_by:
            contradictions(self.as_spec())
        return self


class FatalRule(Rule):
    costs: Texts = Field(default_factory=list)  # the criteria that it fails; without any, it fails them all


class RubricSpec(Entry):
    rubric: list[Criterion] = Field(min_length=1)
    fatal_errors: list[FatalRule] = Field(default_factory=list)
    acceptable_variants: Texts = Field(default_factory=list)

    @model_validator(mode="after")
    def _rule_ids_are_unique(self) -> Self:
        uses = Counter(rule.id for rule in (*self.rubric, *self.fatal_errors))
        if twice := [id_ for id_, count in uses.items() if count > 1]:
            raise ValueError(f"the criterion or fatal rule id {twice[0]!r} is used twice")
        return self

    @model_validator(mode="after")
    def _costs_name_criteria(self) -> Self:
        for rule in self.fatal_errors:
            if unknown := set(rule.costs) - {criterion.id for criterion in self.rubric}:
                raise ValueError(f"the fatal rule {rule.id!r} costs {min(unknown)!r}, which is not a criterion")
        return self

    def as_spec(self) -> dict[str, Any]:
        return {
            "rubric": [criterion.as_spec() for criterion in self.rubric],
            "fatal_errors": [rule.as_spec() for rule in self.fatal_errors],
            "acceptable_variants": self.acceptable_variants,
        }


class Lexical(Checker[RubricSpec]):
    Spec = RubricSpec
    is_suite_format = False
    compile: Callable[[str, Mapping[str, Any]], Callable[[Any], Grade]]  # from a prompt and a spec

    def version_for(self, task: Task) -> str:
        return f"{self.name}/{self.version}"

    def prepare(self, task: Task) -> Callable[[Evidence], Grade]:
        grade = self.compile(task.prompt, task.spec)

        def grade_evidence(evidence: Evidence) -> Grade:
            if evidence.status == "refused":
                return grade("")._replace(outcome="refused")
            return grade(evidence.reading or evidence.content)

        return grade_evidence

    def weaknesses(self, task: Task) -> Iterator[Weakness]:
        yield from super().weaknesses(task)
        # rubric-v3 gives nothing for the question's own sentences, but a rewording of them would still score.
        for finding in self.prepare(replace(task, prompt=""))(Evidence(task.prompt.replace("?", "."))).findings:
            if finding.is_passed:
                yield Weakness(f"the question itself satisfies {finding.criterion_id}: {finding.evidence!r}")
