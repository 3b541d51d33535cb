"""What is known of a shell at one point of a script: its variables, files, aliases and traps."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from pipeline.screening.inspection import HOME, OWN_FILE, SEARCH_PATH, WORK_FOLDER, Inspection
from pipeline.screening.shell.reader import Reader
from pipeline.screening.shell.tree import Node, Substitution
from pipeline.screening.values import ANYTHING, NOTHING, SEPARATOR, UNKNOWN, Value, Variables, joined

_ENVIRONMENT = {
    "PWD": WORK_FOLDER,
    "HOME": HOME,
    "PATH": SEARCH_PATH,
    "TMPDIR": "/tmp",
    "IFS": " \t\n",
    "SHELL": "/bin/bash",
    "BASH": "/bin/bash",
    "BASH_SOURCE": OWN_FILE,
    "0": OWN_FILE,
    "@": "",
    **dict.fromkeys(("$", "?", "!", "#", "-", "RANDOM", "BASHPID", "USER", "REPLY", "BASH_REMATCH", "OPTARG"), UNKNOWN),
}
_MENTION = re.compile(r"(?<![\w$])(?<!\$\{)([A-Za-z_]\w*+)(?!=\"?\$\{\1:?-)")  # A=${A:-x} only sets a default
_FIRST_DESCRIPTOR = 64  # of process substitutions
T = TypeVar("T")
Scope = Callable[[], AbstractContextManager[object]]


class Shell(ABC):
    def __init__(self, inspection: Inspection) -> None:
        self.inspection = inspection
        self.variables = Variables({name: (text,) for name, text in _ENVIRONMENT.items()})
        self.files: dict[str, Value] = {}
        self.aliases: dict[str, str] = {}
        self.references: dict[str, str] = {}
        self.locals: list[dict[str, Value | None]] = []
        self.traps: list[tuple[int | None, str]] = []
        self.running: set[str] = set()  # the script's own files that are being followed
        self._mentioned: set[str] = set()
        self._stdin = NOTHING
        self._open_loops = 0

    @abstractmethod
    def _run(self, node: Node, stdin: Value) -> Value: ...

    @abstractmethod
    def _dispatch(self, rows: list[list[str]], stdin: Value) -> Value: ...

    @property
    def folders(self) -> Value:
        return self.lookup("PWD")

    def lookup(self, name: str) -> Value:
        name = self.references.get(name, name)
        return self.variables.get(name) or (("", UNKNOWN) if self.is_never_set(name) else ANYTHING)

    def is_never_set(self, name: str) -> bool:
        return name not in self._mentioned and self.variables.get(name) is None

    def run_source(self, code: str, stdin: Value = NOTHING) -> Value:
        self._mentioned.update(_MENTION.findall(code))
        return self._run(Reader(code, self.inspection).read_program(), stdin)

    def run_text(self, code: str, stdin: Value = NOTHING) -> Value:
        """Run code that the script holds as text, in this shell."""
        with self.inspection.embedded(code):
            return self.run_source(code, stdin)
        return ANYTHING

    def run_child(self, code: str, arguments: list[str] | None = None, stdin: Value = NOTHING) -> Value:
        with self.subshell():
            self.variables["@"] = (SEPARATOR.join(arguments or ()),)
            return self.run_text(code, stdin)

    def run_arguments(self, arguments: list[str], stdin: Value = NOTHING) -> Value:
        """Run a command as a child process."""
        with self.variables.isolated(), self.inspection.embedded(""):
            return self._dispatch([arguments], stdin)
        return ANYTHING

    @contextmanager
    def subshell(self) -> Iterator[None]:
        outer_traps = len(self.traps)
        with self.variables.isolated():
            yield
            self._run_traps(outer_traps)

    def follow_loop(self, run_round: Callable[[], T], branch: Scope, isolated: Scope) -> T:
        """Read the outermost loop twice, as a later round sees what the first one set. Nesting costs no more."""
        folders = self.folders
        self._open_loops += 1
        with branch():
            output = run_round()
        if self._open_loops == 1:
            with self.variables.isolated(), isolated():
                self.variables["PWD"] = folders
                run_round()
        self._open_loops -= 1
        return output

    def _run_traps(self, keep: int) -> None:
        line = self.inspection.line
        while len(self.traps) > keep:
            self.inspection.line, code = self.traps.pop()
            self.run_text(code)
        self.inspection.line = line

    def read_file(self, path: str) -> Value | None:
        """What the script wrote to a file, if anything."""
        return self.files.get(self.inspection.resolve(path, self.folders[-1]))

    def write_file(self, path: str, content: Value, appends: bool = False) -> None:
        if appends:
            content = joined([self.read_file(path) or NOTHING, content])
        self.inspection.spend(content)
        self.files[self.inspection.resolve(path, self.folders[-1])] = content

    def check_change(self, path: str, actor: str, follows_link: bool = True) -> None:
        """Judge a write to, or removal of, a path."""
        for folder in self.folders if path else ():
            self.inspection.check_change(self.inspection.resolve(path, folder), actor, follows_link)

    def substitute(self, substitution: Substitution) -> Value:
        line = self.inspection.line
        with self.subshell():
            output = self._run(substitution.body, ANYTHING if substitution.direction == ">" else self._stdin)
        self.inspection.line = line
        if not substitution.direction:
            return tuple(dict.fromkeys(text.rstrip("\n") for text in output))
        path = f"/dev/fd/{len(self.files) + _FIRST_DESCRIPTOR}"
        self.files[path] = output
        return (path,)


# Judges a command from its name, arguments and input, and gives what it prints, if it ever does.
Handler = Callable[[Shell, str, list[str], Value], Value | None]
