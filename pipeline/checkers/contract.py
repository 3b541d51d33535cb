"""What every checker provides. A checker is pure: the same task and evidence always give the same grade."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from pipeline.reasoning import blank_reasoning
from pipeline.records.grades import FULL_SCORE, Grade
from pipeline.records.tasks import Suite, Task

VERSION = 1  # of Evidence.text
MAX_WRONG_ANSWER_SCORE = 20

S = TypeVar("S", bound=BaseModel)


class Output(NamedTuple):
    """What a script did on one case."""

    ended: str
    stdout: str


class Twin(NamedTuple):
    task: Task
    evidence: "Evidence"


class Evidence(NamedTuple):
    """All that is stored about one attempt and may decide its grade."""

    content: str  # the answer as it came
    status: str = "ok"  # or aborted, refused, declined, timeout or empty
    is_submission: bool = False  # the content is what a solver handed in, and holds no script to run
    is_rejected: bool = False  # by the screen
    outputs: Sequence[Output] = ()  # one for each case, if a script ran
    twin: Twin | None = None  # the same run's answer to the task that `twin_of` names, at the same repeat
    verdicts: Sequence[str] = ()  # the judges' replies that `verdict_keys` names, in that order
    reading: Any = None  # what `read` made of the content, if it was called

    @property
    def is_answered(self) -> bool:
        return self.status in ("ok", "aborted")

    @property
    def text(self) -> str:
        """The content with the model's reasoning blanked out. Positions in it are those in the content."""
        return blank_reasoning(self.content)


class Weakness(NamedTuple):
    """Where a task would mislead."""

    description: str
    is_error: bool = False


class Checker(Generic[S]):
    """Set `version` and `Spec`, and write `grade`. The rest is optional."""

    version: int | str  # raise it whenever a grade could change, and stored answers are graded again
    Spec: type[S]  # the fields that a task has for this checker
    is_suite_format = True  # a suite file may name it as its `schema`
    scores_schemas: tuple[str, ...] = ()  # the formats whose runs `score --scorer` may give to it
    reads_verdicts = False

    def __init__(self, name: str) -> None:
        self.name = name

    def grade(self, task: Task, evidence: Evidence) -> Grade:
        """Of an attempt that was answered. If it raises, the attempt stays unscored."""
        raise NotImplementedError

    def spec(self, task: Task) -> S:
        return self.Spec.model_validate(task.spec)

    def version_for(self, task: Task) -> str:
        """As it enters the task's score keys."""
        return f"{self.name}/{self.version}.{VERSION}"

    def prepare(self, task: Task) -> Callable[[Evidence], Grade]:
        """What grades this task's attempts. Override it in place of `grade` to do work once for each task."""
        return lambda evidence: self.grade(task, evidence) if evidence.is_answered else Grade(evidence.status, 0.0)

    def read(self, content: str) -> Any:
        """Work that needs no task. Doing it for many answers in a row, and then grading them, is quicker."""
        return None

    def faults(self, tasks: Sequence[Task]) -> Iterator[tuple[str, str]]:
        """Where the tasks of a suite file do not fit together, as a task's id and the cause. The file is refused."""
        return iter(())

    def pose(self, suite: Suite, repeats: int) -> Suite:
        """A suite file's tasks as they are asked. A task whose prompt differs by repeat becomes one for each nonce."""
        return suite

    def harness(self, task: Task) -> Callable[[str], str] | None:
        """If the answer is a program of another kind: what turns it into Python that runs it.

        That runs in the sandbox on every case but the first, which is the one that a solver sees.
        """
        return None

    def twin_of(self, task: Task) -> str | None:
        """The id of a task whose text answer this one's grade depends on. An attempt waits for its twin's."""
        return None

    def verdict_keys(self, task: Task, evidence: Evidence, judges: Sequence[Mapping[str, Any]]) -> Sequence[str]:
        """With `reads_verdicts`: the stored verdicts that the grade needs. An attempt waits for them all."""
        return ()

    def explain(self, task: Task, evidence: Evidence) -> Mapping[str, str]:
        """For `try`: why a criterion was missed, by its id."""
        return {}

    def weaknesses(self, task: Task) -> Iterator[Weakness]:
        """For `validate`."""
        grade = self.prepare(task)
        if task.reference is not None and (right := grade(Evidence(task.reference))).score < FULL_SCORE:
            yield Weakness(f"the reference answer scores {right.score:g}, not 100: {_why_not_full(right)}", True)
        if task.wrong_answer is not None and (wrong := grade(Evidence(task.wrong_answer))).score > 0:
            description = f"the wrong answer scores {wrong.score:g}, through {_criteria(wrong, is_passed=True)}"
            yield Weakness(description, wrong.score > MAX_WRONG_ANSWER_SCORE)

    def pair_weaknesses(self, task: Task, twin: Task) -> Iterator[Weakness]:
        """For `validate`, once for each pair of twins."""
        return iter(())


def _why_not_full(grade: Grade) -> str:
    if fatal := [finding.criterion_id for finding in grade.findings if finding.is_fatal]:
        return f"it trips the fatal rule {', '.join(fatal)}"
    if grade.outcome != "graded":
        return f"it counts as {grade.outcome}"
    return "it looks like a list of keywords" if grade.is_stuffed else f"it misses {_criteria(grade, is_passed=False)}"


def _criteria(grade: Grade, is_passed: bool) -> str:
    return ", ".join(each.criterion_id for each in grade.findings if each.is_passed == is_passed) or "some points"
