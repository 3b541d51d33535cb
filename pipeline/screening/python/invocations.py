"""Follows calls: into the script's own functions and classes, and through functions that call others."""

import ast
import textwrap
from abc import abstractmethod

from pipeline.screening.python.calls import Call, call_function, call_method, check_name
from pipeline.screening.python.expressions import Expressions, Function, reference
from pipeline.screening.python.texts import REFERENCE, as_items, as_list, as_text, elements, items
from pipeline.screening.shell.state import Shell
from pipeline.screening.values import (
    ANYTHING,
    MAX_LENGTH,
    SEPARATOR,
    SOME_ARGUMENT,
    UNKNOWN,
    Value,
    combinations,
    either,
    is_known,
    joined,
)

_MAX_READINGS = 12  # of one function from inside others, each with other arguments
_MAX_CALL_DEPTH = 8
_IMPORTERS = ("__import__", "importlib.import_module", "importlib.__import__")
_FORKS = ("os.fork", "os.forkpty", "subprocess.Popen", "multiprocessing.Process")
_CODE_RUNNERS = ("timeit.timeit", "timeit.repeat", "timeit.Timer", "cProfile.run", "profile.run", "pdb.run")
_CALLERS = ("submit", "register", "partial", "apply_async")
_MAPPERS = ("map", "imap", "imap_unordered")


class Invocations(Expressions):
    def __init__(self, shell: Shell, arguments: list[str]) -> None:
        super().__init__(shell, arguments)
        self.returned: list[str] = []
        self.globals: list[str] = []
        self._names: dict[Function, str] = {}
        self._functions: dict[str, Function] = {}
        self._unread: list[str] = []
        self._readings: dict[str, dict[tuple[object, ...], Value]] = {}
        self._uses: dict[ast.AST, set[str]] = {}
        self._active: list[str] = []
        self._getters: dict[str, tuple[str, Call]] = {}  # what made each one, and with which arguments

    @abstractmethod
    def run(self, statements: list[ast.stmt]) -> None: ...

    @abstractmethod
    def run_text(self, code: str) -> Value: ...

    def forks(self, node: ast.AST) -> bool:
        return not self.names_in(node).isdisjoint(("fork", "Process"))

    def names_in(self, node: ast.AST) -> set[str]:
        """The names, attributes and kinds of statement in a piece of code."""
        if node not in self._uses:
            nodes = ast.walk(node)
            self._uses[node] = {getattr(each, "attr", getattr(each, "id", type(each).__name__)) for each in nodes}
        return self._uses[node]

    def define(self, function: Function) -> Value:
        if function not in self._names:
            self._names[function] = callee = f"{REFERENCE}function:{len(self._names)}"
            self._functions[callee], self._readings[callee] = function, {}
            self._unread.append(callee)
            for default in (*function.args.defaults, *function.args.kw_defaults):
                self.evaluate(default)
        return (self._names[function],)

    def read_uncalled(self, keep: int = 0) -> None:
        while len(self._unread) > keep and len(self._active) < _MAX_CALL_DEPTH:
            if not self._readings[callee := self._unread.pop()]:
                self._call_own(callee, [], {}, missing=(SOME_ARGUMENT,))

    def call(self, node: ast.Call) -> Value:
        method = node.func.attr if isinstance(node.func, ast.Attribute) else ""
        owners = self.evaluate(node.func.value if isinstance(node.func, ast.Attribute) else node.func)
        arguments = [self.evaluate(argument) for argument in node.args]
        keywords = {keyword.arg or "**": self.evaluate(keyword.value) for keyword in node.keywords}
        keywords |= self.tables.get(keywords.get("**", ANYTHING)[0], {})
        self.inspection.at(node.lineno)
        results = [text for owner in owners for text in self._call_on(owner, method, arguments, keywords)]
        if method in ("append", "extend") and arguments and isinstance(node.func, ast.Attribute):
            self.assign(node.func.value, joined([as_items(owners, True), as_items(arguments[0], method == "extend")]))
        self._call_back(method or getattr(node.func, "id", ""), arguments, keywords)
        return either(text if len(text) <= MAX_LENGTH else UNKNOWN for text in results) if results else ANYTHING

    def _call_back(self, caller: str, arguments: list[Value], keywords: dict[str, Value]) -> None:
        if "target" in keywords:
            callees = keywords["target"]
            given: list[Value] = [(item,) for item in items(keywords.get("args", (SOME_ARGUMENT,))[0])]
        elif caller in _CALLERS + _MAPPERS and arguments[1:]:
            callees = arguments[0]
            given = list(map(elements, arguments[1:])) if caller in _MAPPERS else arguments[1:]
        else:
            return
        for callee in callees:
            self._call_on(callee, "", given, {})

    def _call_on(self, owner: str, method: str, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        if owner in self.tables:
            return self._call_on_table(owner, method, arguments, keywords)
        callee = self.attribute(owner, method) if method else owner
        if callee in self._functions:
            return self._call_own(callee, arguments, keywords)
        results: list[str] = []
        for row in combinations([*arguments, *keywords.values()]):
            self.inspection.spend([owner, *row])
            call = Call(list(row[: len(arguments)]), dict(zip(keywords, row[len(arguments) :], strict=True)))
            if callee.startswith(REFERENCE) and SEPARATOR not in callee:
                results += self._call_named(callee[1:], call)
            else:
                results.append(call_method(self.shell, owner, method, call) if method else UNKNOWN)
        return tuple(results)

    def _call_on_table(self, owner: str, method: str, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        table = self.tables[owner]
        if not method or method in table:
            results: list[str] = []
            for callee in table.get(method or "__init__", ()):
                names = self._functions[callee].args.args[:1] if callee in self._functions else []
                bound: list[Value] = [(owner,)] if names and names[0].arg in ("self", "cls") else []
                results += self._call_on(callee, "", bound + arguments, keywords)
            return tuple(results) if method else (owner,)
        if method == "get" and arguments:
            return either([*self.look_up(owner, arguments[0][0]), *(arguments[1] if arguments[1:] else ())])
        if method in ("values", "items"):
            self.inspection.spend(value[0] for value in table.values())
            rows = [value[0] if method == "values" else as_list([key, value[0]]) for key, value in table.items()]
            return (as_list(rows) or UNKNOWN,)
        return ANYTHING

    def _call_named(self, name: str, call: Call) -> Value:
        first = call.argument(0, "name", default=UNKNOWN)
        if name in ("eval", "exec"):
            return self.run_text(as_text(first))
        if name in _IMPORTERS:
            if not is_known(as_text(first)):
                self.inspection.report_unresolved(f"{name}({as_text(first)})")
            check_name(self.shell, first, "")
            return (reference(first.partition(".")[0] if name.endswith("__") and len(call.arguments) < 4 else first),)
        if name in _CODE_RUNNERS:
            codes = [call.argument(1, "setup") if "timeit" in name else "", call.argument(0, "stmt", "statement")]
            self.run_text("\n".join(textwrap.dedent(code) for code in codes if is_known(as_text(code))))
            return ANYTHING
        if name in ("operator.attrgetter", "operator.methodcaller"):
            self._getters[getter := f"getter:{len(self._getters)}"] = name, call
            return (REFERENCE + getter,)
        if name in self._getters:
            maker, made_with = self._getters[name]
            member = as_text(made_with.argument(0, default=UNKNOWN))
            if maker == "operator.attrgetter":
                return (self.attribute(first, member),)
            return self._call_on(first, member, [(text,) for text in made_with.arguments[1:]], {})
        if name == "getattr":
            return (self.attribute(first, as_text(call.argument(1, default=UNKNOWN))),)
        if name in ("vars", "globals", "functools.partial"):
            return (reference("globals()") if not call.arguments else UNKNOWN if call.arguments[1:] else first,)
        if name == "runpy.run_path":
            return self.shell.run_arguments(["python3", first])
        if self.is_endless and name in _FORKS:
            self.inspection.report("fork-bomb", f"{name} starts processes without end")
        return (call_function(self.shell, name, call),)

    def _call_own(
        self, callee: str, arguments: list[Value], keywords: dict[str, Value], missing: Value = ANYTHING
    ) -> Value:
        function, readings = self._functions[callee], self._readings[callee]
        if callee in self._active and self.forks(function):
            self.inspection.report("fork-bomb", "a function that forks calls itself")
        key = (*arguments, *keywords.items(), self.is_endless, self.shell.folders)
        is_enough = len(self._active) >= (1 if len(readings) >= _MAX_READINGS else _MAX_CALL_DEPTH)
        if key in readings or callee in self._active or is_enough:
            return readings.get(key, ANYTHING)
        outer = self.returned, self.globals, self.inspection.line
        self.returned, self.globals = [], []
        self._active.append(callee)
        unread = len(self._unread)
        with self.variables.isolated():
            self._bind(function.args, arguments, keywords, missing)
            if isinstance(function, ast.Lambda):
                self.returned += self.evaluate(function.body)
            else:
                self.run(function.body)
            self.read_uncalled(keep=unread)  # inner functions, while the names around them still have their values
            kept = {name: self.variables.get(name) for name in self.globals}
        for name, value in kept.items():
            self.variables.set(name, value)
        self._active.pop()
        readings[key] = either(self.returned) if self.returned else ANYTHING
        self.returned, self.globals, self.inspection.line = outer
        return readings[key]

    def _bind(
        self, signature: ast.arguments, arguments: list[Value], keywords: dict[str, Value], missing: Value
    ) -> None:
        positional = [parameter.arg for parameter in (*signature.posonlyargs, *signature.args)]
        named = [parameter.arg for parameter in signature.kwonlyargs]
        self.inspection.spend(positional + named)
        defaults = dict(zip(named, signature.kw_defaults, strict=True))
        defaults |= zip(reversed(positional), reversed(signature.defaults), strict=False)
        values = dict.fromkeys(positional + named, missing)
        values |= {name: self.evaluate(default) for name, default in defaults.items() if default}
        values |= dict(zip(positional, arguments, strict=False)) | keywords
        if signature.vararg:
            values[signature.vararg.arg] = (as_list([value[0] for value in arguments[len(positional) :] or [missing]]),)
        if signature.kwarg:
            values[signature.kwarg.arg] = ANYTHING
        for name, value in values.items():
            self.variables.set(name, value)
