"""Follows a shell script in order: its functions, loops, pipes and redirections."""

import re
from itertools import takewhile

from pipeline.screening.inspection import Inspection
from pipeline.screening.shell.assignments import assign, declare, match_assignment
from pipeline.screening.shell.builtins import note_guards
from pipeline.screening.shell.commands import run_command
from pipeline.screening.shell.expansion import expand_fields, expand_text
from pipeline.screening.shell.loops import check_endless_feed, check_endless_jobs, command_name
from pipeline.screening.shell.state import Shell
from pipeline.screening.shell.tree import Compound, Node, Redirect, Simple, plain_text
from pipeline.screening.values import ANYTHING, NOTHING, SEPARATOR, SOME_ARGUMENT, UNKNOWN, Value, either, joined

_DECLARERS = ("declare", "typeset", "local", "export", "readonly")
_SOCKET = re.compile(r"/dev/(?:tcp|udp)/([^/]*)")


class Walker(Shell):
    def __init__(self, inspection: Inspection) -> None:
        super().__init__(inspection)
        self._forks = 0  # how many background jobs and pipelines enclose the current command
        self._functions: dict[str, Node] = {}
        self._uncalled: dict[str, Node] = {}
        self._calls: dict[Node, int] = {}  # the functions being run, and `_forks` when each began

    def finish(self) -> None:
        """Read the traps, and the functions that nothing was seen to call."""
        self._run_traps(0)
        while self._uncalled:
            with self.subshell():
                self._call(next(iter(self._uncalled)), (SOME_ARGUMENT,), NOTHING)

    def _run(self, node: Node, stdin: Value) -> Value:
        """Follow a command, and return what it prints."""
        self.inspection.spend()
        if isinstance(node, Simple):
            return self._run_simple(node, stdin)
        first = node.children[0] if node.children else None
        if node.kind == "function" and isinstance(first, Simple) and first.words:
            name = plain_text(first.words[0])
            self._functions[name] = self._uncalled[name] = node.children[-1]
            return NOTHING
        if node.kind == "redirected" and isinstance(first, Simple):
            self.inspection.at(first.line)
            stdin, outputs = self._redirect(first.redirects, stdin)
            return self._deliver(self._run(node.children[1], stdin), outputs)
        if node.kind == "sequence":
            return self._run_all(node.children, stdin)
        if node.kind in ("while", "until"):
            check_endless_jobs(self.inspection, node)
            return self.follow_loop(lambda: self._run_all(node.children, stdin), self.variables.branch, self.subshell)
        if node.kind == "branch":
            with self.variables.branch():
                return self._run_all(node.children, stdin)
        if node.kind == "pipeline":
            return self._run_pipeline(node.children, stdin)
        is_fork = node.kind == "background"
        self._forks += is_fork
        with self.subshell():
            output = self._run_all(node.children, stdin)
        self._forks -= is_fork
        return output

    def _run_pipeline(self, stages: list[Node], stream: Value) -> Value:
        check_endless_feed(self.inspection, stages)
        # One recursive call in a pipeline is ordinary recursion; two double the processes at each level.
        is_fork = sum(self._functions.get(command_name(stage)) in self._calls for stage in stages) > 1
        self._forks += is_fork
        for stage in stages:
            with self.subshell():
                stream = self._run(stage, stream)
        self._forks -= is_fork
        return stream

    def _run_all(self, nodes: list[Node], stdin: Value) -> Value:
        certain, possible = [], list[str]()
        for node in nodes:
            output = self._run(node, stdin)
            if isinstance(node, Compound) and node.kind == "branch":
                possible += output
            elif output != NOTHING:
                certain.append(output)
        printed = joined(certain)
        self.inspection.spend(printed)
        return either([*printed, *possible])

    def _run_simple(self, command: Simple, stdin: Value) -> Value:
        self.inspection.at(command.line)
        self._stdin = stdin
        words = command.words
        if command.role == "words" or command_name(command) in ("[", "test"):
            note_guards(self, words)
        if command.role != "command":
            rows = expand_fields(self, words)
            if command.role == "for":
                self.variables[plain_text(words[0])] = either(text or UNKNOWN for row in rows for text in row[1:])
            return self._deliver(NOTHING, self._redirect(command.redirects, stdin)[1])
        assignments = [match for match in takewhile(bool, map(match_assignment, words)) if match]
        rest = words[len(assignments) :]
        before = {match[1]: self.variables.get(match[1]) for match in assignments} if rest else {}
        declares = rest and plain_text(rest[0]) in _DECLARERS
        rows = [] if declares else expand_fields(self, rest)
        for word, match in zip(words, assignments, strict=False):
            assign(self, word, match)
        if declares:
            declare(self, plain_text(rest[0]), rest[1:])
        stdin, outputs = self._redirect(command.redirects, stdin)
        is_bare_read = not words and any(redirect.operator == "<" for redirect in command.redirects)
        output = stdin if is_bare_read else self._dispatch(rows, stdin)
        self.variables.update(before)
        return self._deliver(output, outputs)

    def _dispatch(self, rows: list[list[str]], stdin: Value) -> Value:
        outputs: list[str] = []
        calls: dict[str, list[str]] = {}
        resolved = [[name, *row[1:]] for row in rows if row for name in self._meanings(row[0])]
        for row in resolved:
            function = self._functions.get(row[0])
            if function and self._calls.get(function) != self._forks:
                calls.setdefault(row[0], []).append(SEPARATOR.join(row[1:]))
            # A function named rm may be one that is never defined when the script runs.
            if not function or row[0] in self.inspection.policy.writers:
                outputs += run_command(self, row, stdin)
        for name, arguments in calls.items():
            outputs += self._call(name, tuple(arguments), stdin)
        return either(outputs)

    def _meanings(self, command: str) -> list[str]:
        """A name such as "on_$event" stands for the script's own functions that start that way."""
        if not command.endswith("_" + UNKNOWN):
            return [command]
        self.inspection.spend(self._functions)
        return [name for name in self._functions if name.startswith(command[:-1])] or [command]

    def _call(self, name: str, arguments: Value, stdin: Value) -> Value:
        function = self._functions[name]
        if function in self._calls:
            self.inspection.report("fork-bomb", f"the function {name!r} starts copies of itself")
            return ANYTHING
        self._uncalled.pop(name, None)
        self._calls[function] = self._forks
        self.inspection.check_nesting(len(self._calls))
        self.locals.append({"@": self.variables.get("@")})
        line = self.inspection.line
        self.variables["@"] = arguments
        output = self._run(function, stdin)
        self.variables.update(self.locals.pop())
        del self._calls[function]
        self.inspection.line = line
        return output

    def _redirect(self, redirects: list[Redirect], stdin: Value) -> tuple[Value, list[tuple[str, bool]]]:
        """Judge the redirections. Returns the input, and each output file with whether it is appended to."""
        outputs = []
        for redirect in redirects:
            value, operator = expand_text(self, redirect.word), redirect.operator
            if operator.startswith("<<"):
                stdin = value
                self.files[f"/dev/fd/{redirect.descriptor or 0}"] = value
                continue
            for path in value:
                if match := _SOCKET.match(path):
                    self.inspection.check_url(match[1], "a redirection")
                elif operator == "<":
                    stdin = self.read_file(path) or ANYTHING
                elif operator != "<&" and not (operator == ">&" and re.fullmatch(r"\d*-?", path)):
                    self.check_change(path, "a redirection")
                    if redirect.descriptor in ("", "1"):
                        outputs.append((path, ">>" in operator))
        return stdin, outputs

    def _deliver(self, output: Value, files: list[tuple[str, bool]]) -> Value:
        for path, appends in files:
            if not path.startswith("/dev/") or path.startswith("/dev/shm/"):
                self.write_file(path, output, appends)
        return NOTHING if files else output
