"""Counts jobs as they end, with a bar on standard error if that is a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pipeline.terminal import is_watched, printable


@dataclass
class Progress:
    cached: int = 0
    done: int = 0
    failed: int = 0
    turns: int = 0
    first_failure: str | None = None
    _bar: Any = None

    @contextmanager
    def shown(self, label: str, total: int) -> Iterator["Progress"]:
        if not is_watched() or total == self.cached:
            yield self
            return
        from tqdm import tqdm

        name = printable(label)[:40]
        with tqdm(desc=name, total=total, initial=self.cached, dynamic_ncols=True, miniters=0) as self._bar:
            self._move_bar()
            self._bar.refresh()
            yield self

    def add(self, result: object) -> None:
        """An exception counts as a failure."""
        if isinstance(result, BaseException):
            self.failed += 1
            self.first_failure = self.first_failure or str(result)
        else:
            self.done += 1
        self._move_bar()

    def add_turn(self) -> None:
        self.turns += 1
        self._move_bar()

    def _move_bar(self) -> None:
        if self._bar is not None:
            turns = f" turns={self.turns}" if self.turns else ""
            self._bar.set_postfix_str(
                f"cached={self.cached} done={self.done} failed={self.failed}{turns}", refresh=False
            )
            self._bar.update(self.cached + self.done + self.failed - self._bar.n)
