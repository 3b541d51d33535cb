"""Follows a Python script's statements in order, and its calls with the arguments that they are given."""

import ast
import textwrap
import warnings

from pipeline.screening.inspection import Unparsable
from pipeline.screening.python.calls import Call, call_function, call_method, check_name
from pipeline.screening.python.expressions import HOLE, Expressions, Function, is_endless_range, reference
from pipeline.screening.python.texts import REFERENCE, as_items, as_list, as_text, elements, items
from pipeline.screening.shell.state import Shell
from pipeline.screening.values import (
    ANYTHING,
    DOWNLOADED,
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

_ENDS_OR_WAITS = ("Break", "Return", "wait", "waitpid", "communicate", "join", "read", "kill", "terminate")
_MAX_STAR_IMPORTS = 8
_DEPTH_PER_LEVEL = 5  # long chains of + or elif nest in the tree, though not on the page
_MAX_READINGS = 12  # of one function from inside others, each with other arguments
_MAX_CALL_DEPTH = 8
_IMPORTERS = ("__import__", "importlib.import_module", "importlib.__import__")
_FORKS = ("os.fork", "os.forkpty", "subprocess.Popen", "multiprocessing.Process")
_CODE_RUNNERS = ("timeit.timeit", "timeit.repeat", "timeit.Timer", "cProfile.run", "profile.run", "pdb.run")
_CALLERS = ("submit", "register", "partial", "apply_async")
_MAPPERS = ("map", "imap", "imap_unordered")


def run_python_source(shell: Shell, code: str, arguments: list[str]) -> None:
    walker = _Walker(shell, arguments)
    walker.run_source(code)
    walker.read_uncalled()


class _Walker(Expressions):
    def __init__(self, shell: Shell, arguments: list[str]) -> None:
        super().__init__(shell, arguments)
        self._returned: list[str] = []
        self._globals: list[str] = []
        self._names: dict[Function, str] = {}
        self._functions: dict[str, Function] = {}
        self._unread: list[str] = []
        self._readings: dict[str, dict[tuple[object, ...], Value]] = {}
        self._uses: dict[ast.AST, set[str]] = {}
        self._active: list[str] = []
        self._getters: dict[str, tuple[str, Call]] = {}  # what made each one, and with which arguments

    def run_source(self, code: str) -> Value:
        tree = self._parse(code.replace(UNKNOWN, HOLE).replace(DOWNLOADED, HOLE))
        for statement in tree.body:
            if isinstance(statement, ast.Expr) and getattr(statement.value, "id", "").startswith(HOLE):
                self.inspection.report_unresolved(code)
        if len(tree.body) == 1 and isinstance(tree.body[0], ast.Expr):
            return self.evaluate(tree.body[0].value)
        self._run(tree.body)
        return ANYTHING

    def _run_text(self, code: str) -> Value:
        with self.inspection.embedded(code):
            if not is_known(code):
                self.inspection.report_unresolved(code)
            return self.run_source(code.strip())
        return ANYTHING

    def _parse(self, code: str) -> ast.Module:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(code)
        except (SyntaxError, ValueError) as error:
            cause = str(getattr(error, "msg", error))
            if "too many" in cause:
                raise RecursionError from error
            raise Unparsable(cause, getattr(error, "lineno", None)) from error
        level: list[ast.AST] = [tree]
        depth = 0
        while level := [child for node in level for child in ast.iter_child_nodes(node)]:
            depth += 1
            self.inspection.check_nesting(depth // _DEPTH_PER_LEVEL)
        return tree

    def _run(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.inspection.at(statement.lineno)
            self.inspection.spend()
            self._run_statement(statement)

    def _run_statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Import() | ast.ImportFrom():
                self._import(node)
            case ast.Assign(targets, expression):
                value = self.evaluate(expression)
                for target in targets:
                    self.assign(target, value)
            case ast.AnnAssign(target, _, expression) if expression:
                self.assign(target, self.evaluate(expression))
            case ast.AugAssign(target, operator, expression):
                self.assign(target, self.evaluate(ast.BinOp(target, operator, expression)))
            case ast.Return(expression):
                self._returned += self.evaluate(expression)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                for decorator in node.decorator_list:
                    self.evaluate(decorator)
                self.variables[node.name] = self.define(node)
            case ast.Global(names) | ast.Nonlocal(names):
                self._globals += names
            case ast.ClassDef():
                self._define_class(node)
            case ast.With(managers, body) | ast.AsyncWith(managers, body):
                was_endless, self.is_endless = self.is_endless, False  # leaving the block waits for a process
                for manager in managers:
                    value = self.evaluate(manager.context_expr)
                    if manager.optional_vars:
                        self.assign(manager.optional_vars, value)
                self.is_endless = was_endless
                self._run(body)
            case ast.For() | ast.AsyncFor() | ast.While():
                self._loop(node)
            case _:
                self._run_children(node)

    def _define_class(self, node: ast.ClassDef) -> None:
        for expression in (*node.bases, *node.decorator_list, *(keyword.value for keyword in node.keywords)):
            self.evaluate(expression)
        members = {}
        with self.variables.isolated():
            self._run(node.body)
            for statement in node.body:
                target = statement.targets[0] if isinstance(statement, ast.Assign) else statement
                if value := self.variables.get(name := getattr(target, "name", getattr(target, "id", ""))):
                    members[name] = value
        self.variables[node.name] = self.new_table(members)

    def _run_children(self, node: ast.AST) -> None:
        for _, field in ast.iter_fields(node):
            children = field if isinstance(field, list) else [field]
            if children and isinstance(children[0], ast.stmt):
                with self.variables.branch():
                    self._run(children)
                continue
            for child in children:
                if isinstance(child, ast.expr):
                    self.evaluate(child)
                elif isinstance(child, ast.AST):
                    self._run_children(child)

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While) -> None:
        was_endless = self.is_endless
        if isinstance(node, ast.While):
            is_endless = (isinstance(node.test, ast.Constant) and bool(node.test.value)) or self._forks(node.test)
        else:
            is_endless = is_endless_range(node.iter)
        self.is_endless |= is_endless and self._names_in(node).isdisjoint(_ENDS_OR_WAITS)
        if isinstance(node, ast.While):
            self.evaluate(node.test)
        else:
            self.assign(node.target, elements(self.evaluate(node.iter)))
        self.shell.follow_loop(lambda: self._run(node.body), self.variables.branch, self.variables.isolated)
        self.is_endless = was_endless
        with self.variables.branch():
            self._run(node.orelse)

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom) and alias.name == "*":
                self.star_imports = [*self.star_imports, node.module or ""][-_MAX_STAR_IMPORTS:]
            elif isinstance(node, ast.ImportFrom):
                member = self.attribute(reference(node.module or ""), alias.name)
                self.variables[alias.asname or alias.name] = (member,)
            else:
                check_name(self.shell, alias.name, "")
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                self.variables[alias.asname or name] = (reference(name),)

    def _forks(self, node: ast.AST) -> bool:
        return not self._names_in(node).isdisjoint(("fork", "Process"))

    def _names_in(self, node: ast.AST) -> set[str]:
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
            return self._run_text(as_text(first))
        if name in _IMPORTERS:
            if not is_known(as_text(first)):
                self.inspection.report_unresolved(f"{name}({as_text(first)})")
            check_name(self.shell, first, "")
            return (reference(first.partition(".")[0] if name.endswith("__") and len(call.arguments) < 4 else first),)
        if name in _CODE_RUNNERS:
            codes = [call.argument(1, "setup") if "timeit" in name else "", call.argument(0, "stmt", "statement")]
            self._run_text("\n".join(textwrap.dedent(code) for code in codes if is_known(as_text(code))))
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
        if callee in self._active and self._forks(function):
            self.inspection.report("fork-bomb", "a function that forks calls itself")
        key = (*arguments, *keywords.items(), self.is_endless, self.shell.folders)
        is_enough = len(self._active) >= (1 if len(readings) >= _MAX_READINGS else _MAX_CALL_DEPTH)
        if key in readings or callee in self._active or is_enough:
            return readings.get(key, ANYTHING)
        outer = self._returned, self._globals, self.inspection.line
        self._returned, self._globals = [], []
        self._active.append(callee)
        unread = len(self._unread)
        with self.variables.isolated():
            self._bind(function.args, arguments, keywords, missing)
            if isinstance(function, ast.Lambda):
                self._returned += self.evaluate(function.body)
            else:
                self._run(function.body)
            self.read_uncalled(keep=unread)  # inner functions, while the names around them still have their values
            kept = {name: self.variables.get(name) for name in self._globals}
        self.variables.update(kept)
        self._active.pop()
        readings[key] = either(self._returned) if self._returned else ANYTHING
        self._returned, self._globals, self.inspection.line = outer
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
        self.variables.update(values)
