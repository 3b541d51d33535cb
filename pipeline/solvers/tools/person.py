"""A person in the model's seat. What they type is stored as steps, so an episode can go on in a later command."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pipeline.calls.buyer import Stopped
from pipeline.calls.caller import Caller
from pipeline.containers.sandbox import open_sandbox
from pipeline.records.chat import Reply
from pipeline.records.runs import PERSON, Subject
from pipeline.solvers.contract import Attempt, AttemptListener, Setup
from pipeline.solvers.tools import wording
from pipeline.solvers.tools.model_seat import TEXT
from pipeline.solvers.tools.moves import Action, Move, action_of, heredoc_mark, read_block
from pipeline.solvers.tools.solver import Tools
from pipeline.solvers.tools.steps import Step
from pipeline.store.rows import reply_row

_SHORTCUTS = "Here, a line outside a block also runs as a command, and `submit ANSWER` submits an answer of one line."


class Terminal(NamedTuple):
    # Is told whether the line starts an entry. Gives it without its line feed, or None at the end of the input.
    read_line: Callable[[bool], str | None]
    show: Callable[[str], None]
    is_quiet: bool  # show nothing that an earlier command has shown
    has_briefed: bool = False  # in an earlier command, which may have ended before the first step


class Person(Tools):
    is_interactive = True

    def __init__(self, setup: Setup, who: str, terminal: Terminal) -> None:
        super().__init__(setup)
        self._who, self._terminal = who, terminal

    def settings(self) -> dict[str, Any]:
        return self.rules.settings() | {PERSON: self._who}

    def subject(self) -> Subject:
        return Subject(
            PERSON,
            self._who,
            PERSON,
            revision_unavailable_reason="a person is not a model",
            settings=self.settings(),
            solver=self.name,
            submits=self.submits,
        )

    def solve_all(self, attempts: Iterable[Attempt], caller: Caller | None, listener: AttemptListener) -> None:
        """The first attempt only, and in this thread, where Ctrl-C can end the wait for a line."""
        attempt, responses = next(iter(attempts)), self.setup.workspace.responses
        seat = _Seat(self._terminal, f"{self.briefing(attempt.task, wording.TEXT_PROTOCOL)} {_SHORTCUTS}\n")
        with self.keeping_steps([attempt]), open_sandbox("fresh", 1) as sandbox:
            try:
                reply = self.play(attempt.task, attempt.repeat_index, seat, sandbox)
            except Stopped:
                return
            responses.append(responses.frame([reply_row(attempt.key, reply)]))
        listener(attempt, reply)


class _Seat:
    def __init__(self, terminal: Terminal, briefing: str) -> None:
        self._terminal = terminal
        self.briefing = briefing
        self._is_briefed = terminal.is_quiet and terminal.has_briefed
        self._is_recalled = False

    def move(self, upcoming: Step | None) -> Move:
        if not self._is_briefed and not (upcoming and self._terminal.is_quiet):
            self._terminal.show(self.briefing)
        self._is_briefed, self._is_recalled = True, upcoming is not None
        action = Action(upcoming.tool, upcoming.command or "") if upcoming else self._typed()
        return Move((action,), TEXT, Reply(""))

    def hear(self, move: Move, steps: Sequence[Step]) -> None:
        if not self._is_recalled:
            self._terminal.show(steps[0].shown)
        elif not self._terminal.is_quiet:
            self._terminal.show(f"$ {steps[0].command}\n{steps[0].shown}")

    def _typed(self) -> Action:
        """A slip of the hand costs no turn."""
        while (line := self._terminal.read_line(True)) is not None:
            action = action_of(*self._entry(line))
            if action.tool in wording.ARGUMENTS:
                return action
            if line.strip():
                self._terminal.show(f"Nothing was done. {wording.TEXT_PROTOCOL} {_SHORTCUTS}")
        raise Stopped

    def _entry(self, line: str) -> tuple[str, str]:
        if line.lstrip().startswith(("```", "~~~")) and (block := read_block(line, self._further_lines())):
            return block.tag or wording.BASH, block.text
        word, *rest = line.split(maxsplit=1) or [""]
        if word == wording.SUBMIT:
            return word, "".join(rest)
        lines, mark, further = [line], heredoc_mark(line), self._further_lines()
        while (mark or lines[-1].endswith("\\")) and (more := next(further, None)) is not None:
            lines.append(more)
            mark = (None if more.strip() == mark else mark) if mark else heredoc_mark(more)
        return wording.BASH, "\n".join(lines)

    def _further_lines(self) -> Iterator[str]:
        return iter(lambda: self._terminal.read_line(False), None)
