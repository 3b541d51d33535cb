"""Counts a run's attempts as they end, and warns early when the cap leaves nothing to grade."""

from dataclasses import dataclass

from pipeline.reasoning import blank_reasoning
from pipeline.records.chat import Reply
from pipeline.runs.progress import Progress
from pipeline.solvers.contract import Attempt
from pipeline.terminal import warn

_TOLERATED_SHARE = 0.2
_ENOUGH_TO_WARN = 3


@dataclass
class Tally(Progress):
    cap: int | None = None
    _spoilt: int = 0
    _is_reasoning: bool = False
    _has_warned: bool = False

    def hear(self, attempt: Attempt, result: Reply | BaseException) -> None:
        self.add(result)
        if not isinstance(result, Reply):
            return
        if result.finish_reason == "length" and _has_nothing_to_grade(result, bool(attempt.task.language)):
            self._spoilt += 1
            self._is_reasoning |= bool(result.reasoning or result.reasoning_tokens)
        if self._spoilt >= _ENOUGH_TO_WARN:
            self.warn_of_cap()

    def warn_of_cap(self) -> None:
        if self.cap and self._spoilt > _TOLERATED_SHARE * self.done and not self._has_warned:
            self._has_warned = True
            cause = ", which went on reasoning (thinking)" if self._is_reasoning else ""
            warn(
                f"{self._spoilt} of {self.done} answers so far have nothing to grade: they were cut off at the cap of "
                f"{self.cap:,} tokens{cause}. Raise --max-tokens, which buys only the cut-off answers again, or lower "
                "--reasoning-effort."
            )


def _has_nothing_to_grade(reply: Reply, is_script: bool) -> bool:
    visible = blank_reasoning(reply.content)
    has_whole_block = visible.count("```") >= 2
    return not has_whole_block if is_script else not visible.strip()
