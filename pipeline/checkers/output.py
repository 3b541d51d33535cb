"""Compares a script's standard output with the expected text."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal, InvalidOperation
from typing import Annotated, Any, Literal

from pipeline.checkers.contract import Weakness
from pipeline.checkers.regexes import compile_pattern
from pipeline.checkers.scripts import ScriptChecker
from pipeline.inputs.entries import Entry, Keyword
from pipeline.records.grades import CaseResult
from pipeline.records.tasks import Case, Task

VERSION = 1


class OutputSpec(Entry):
    match: Annotated[Literal["exact", "lines", "json", "regex"], Keyword] = "exact"


class OutputChecker(ScriptChecker[OutputSpec]):
    version = VERSION
    Spec = OutputSpec
    is_suite_format = False

    def check(self, task: Task, case: Case, stdout: str) -> CaseResult:
        return check_output(task.spec["match"], stdout, case.truth)

    def weaknesses(self, task: Task) -> Iterator[Weakness]:
        first = task.cases[0].truth
        if all(case.truth == first or self.check(task, case, first).is_passed for case in task.cases):
            yield Weakness("one fixed output passes every case; add a case with another answer")


def check_output(match: str, stdout: str, expected: str) -> CaseResult:
    if MATCHERS[match](_trimmed(stdout), _trimmed(expected)):
        return CaseResult(True, "the output is right")
    return CaseResult(False, f"the output is wrong (match: {match})" if stdout.strip() else "nothing was printed")


def check_expected(match: str, expected: str) -> None:
    """Raises ValueError when no output could ever match."""
    if match == "json":
        _parse_json(expected)
    elif match == "regex":
        compile_pattern(_trimmed(expected), 0)


def _trimmed(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _lines(text: str) -> Counter[str]:
    return Counter(filter(None, (line.strip() for line in text.split("\n"))))


def _parse_json(text: str) -> Any:
    # Numbers are wrapped so that 1 equals 1.0 but not true.
    def number(literal: str) -> tuple[Decimal]:
        return (Decimal(literal),)

    try:
        return json.loads(text, parse_int=number, parse_float=number, parse_constant=lambda name: (name,))
    except (ValueError, RecursionError, InvalidOperation) as error:
        raise ValueError(f"not valid JSON: {error}") from error


def _same_json(output: str, expected: str) -> bool:
    try:
        return bool(_parse_json(output) == _parse_json(expected))
    except ValueError:
        return False


MATCHERS: dict[str, Callable[[str, str], bool]] = {
    "exact": lambda output, expected: output == expected,
    "lines": lambda output, expected: _lines(output) == _lines(expected),
    "json": _same_json,
    "regex": lambda output, expected: compile_pattern(expected, 0).fullmatch(output),
}
