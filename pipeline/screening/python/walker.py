"""Follows a Python script's statements in order, and its functions with the arguments that they are given."""

import ast
import warnings

from pipeline.screening.inspection import Unparsable
from pipeline.screening.python.calls import check_name
from pipeline.screening.python.expressions import HOLE, is_endless_range, reference
from pipeline.screening.python.invocations import Invocations
from pipeline.screening.python.texts import elements
from pipeline.screening.shell.state import Shell
from pipeline.screening.values import ANYTHING, DOWNLOADED, UNKNOWN, Value, is_known

_ENDS_OR_WAITS = ("Break", "Return", "wait", "waitpid", "communicate", "join", "read", "kill", "terminate")
_MAX_STAR_IMPORTS = 8
_DEPTH_PER_LEVEL = 5  # long chains of + or elif nest in the tree, though not on the page


def run_python_source(shell: Shell, code: str, arguments: list[str]) -> None:
    walker = _Walker(shell, arguments)
    walker.run_source(code)
    walker.read_uncalled()


class _Walker(Invocations):
    def run_source(self, code: str) -> Value:
        tree = self._parse(code.replace(UNKNOWN, HOLE).replace(DOWNLOADED, HOLE))
        for statement in tree.body:
            if isinstance(statement, ast.Expr) and getattr(statement.value, "id", "").startswith(HOLE):
                self.inspection.report_unresolved(code)
        if len(tree.body) == 1 and isinstance(tree.body[0], ast.Expr):
            return self.evaluate(tree.body[0].value)
        self.run(tree.body)
        return ANYTHING

    def run_text(self, code: str) -> Value:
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

    def run(self, statements: list[ast.stmt]) -> None:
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
                self.returned += self.evaluate(expression)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                for decorator in node.decorator_list:
                    self.evaluate(decorator)
                self.variables.set(node.name, self.define(node))
            case ast.Global(names) | ast.Nonlocal(names):
                self.globals += names
            case ast.ClassDef():
                self._define_class(node)
            case ast.With(managers, body) | ast.AsyncWith(managers, body):
                was_endless, self.is_endless = self.is_endless, False  # leaving the block waits for a process
                for manager in managers:
                    value = self.evaluate(manager.context_expr)
                    if manager.optional_vars:
                        self.assign(manager.optional_vars, value)
                self.is_endless = was_endless
                self.run(body)
            case ast.For() | ast.AsyncFor() | ast.While():
                self._loop(node)
            case _:
                self._run_children(node)

    def _define_class(self, node: ast.ClassDef) -> None:
        for expression in (*node.bases, *node.decorator_list, *(keyword.value for keyword in node.keywords)):
            self.evaluate(expression)
        members = {}
        with self.variables.isolated():
            self.run(node.body)
            for statement in node.body:
                target = statement.targets[0] if isinstance(statement, ast.Assign) else statement
                if value := self.variables.get(name := getattr(target, "name", getattr(target, "id", ""))):
                    members[name] = value
        self.variables.set(node.name, self.new_table(members))

    def _run_children(self, node: ast.AST) -> None:
        for _, field in ast.iter_fields(node):
            children = field if isinstance(field, list) else [field]
            if children and isinstance(children[0], ast.stmt):
                with self.variables.branch():
                    self.run(children)
                continue
            for child in children:
                if isinstance(child, ast.expr):
                    self.evaluate(child)
                elif isinstance(child, ast.AST):
                    self._run_children(child)

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While) -> None:
        was_endless = self.is_endless
        if isinstance(node, ast.While):
            is_endless = (isinstance(node.test, ast.Constant) and bool(node.test.value)) or self.forks(node.test)
        else:
            is_endless = is_endless_range(node.iter)
        self.is_endless |= is_endless and self.names_in(node).isdisjoint(_ENDS_OR_WAITS)
        if isinstance(node, ast.While):
            self.evaluate(node.test)
        else:
            self.assign(node.target, elements(self.evaluate(node.iter)))
        folders = self.shell.folders
        with self.inspection.loop() as is_outermost:
            with self.variables.branch():
                self.run(node.body)
            if is_outermost:  # a later round sees what the first one set
                with self.variables.isolated(), self.shell.variables.isolated():
                    self.shell.variables.set("PWD", folders)
                    self.run(node.body)
        self.is_endless = was_endless
        with self.variables.branch():
            self.run(node.orelse)

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom) and alias.name == "*":
                self.star_imports = [*self.star_imports, node.module or ""][-_MAX_STAR_IMPORTS:]
            elif isinstance(node, ast.ImportFrom):
                member = self.attribute(reference(node.module or ""), alias.name)
                self.variables.set(alias.asname or alias.name, (member,))
            else:
                check_name(self.shell, alias.name, "")
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                self.variables.set(alias.asname or name, (reference(name),))
