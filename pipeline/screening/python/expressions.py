"""Works out what is known of each expression in a Python script, judging the calls on the way."""

import ast
import builtins
import re
from abc import ABC, abstractmethod

from pipeline.screening.inspection import HOME, OWN_FILE
from pipeline.screening.python.texts import (
    REFERENCE,
    as_items,
    as_list,
    as_text,
    elements,
    items,
    join_path,
    percent_format,
)
from pipeline.screening.shell.state import Shell
from pipeline.screening.values import (
    ANYTHING,
    MARKERS,
    MAX_LENGTH,
    SEPARATOR,
    UNKNOWN,
    Value,
    Variables,
    combinations,
    either,
    is_known,
    joined,
    unknown_from,
)

HOLE = "_unknown_to_the_screen_"  # stands in the source for text that the shell fills in
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

_SAME_MODULE = re.compile(r"^(?:builtins|__builtins__)\.|^[\w.]{1,40}\._?(?=(?:os|sys|subprocess)\b)")
_SENSITIVE = ("os", "subprocess", "shutil", "builtins", "__builtins__", "importlib", "ctypes", "socket", "pty")
_MAX_NAME, _MAX_FLAGS = 1000, 500  # characters
_MAX_ORDINARY_RANGE = 256  # trying each value of a byte
_BUILTINS = frozenset(dir(builtins)) | {"__builtins__"}


def reference(name: str) -> str:
    name = re.sub(r"^posix\b", "os", _SAME_MODULE.sub("", name))
    return REFERENCE + name if len(name) < _MAX_NAME else UNKNOWN


class Expressions(ABC):
    def __init__(self, shell: Shell, arguments: list[str]) -> None:
        self.shell = shell
        self.inspection = shell.inspection
        self.variables = Variables({"__file__": (OWN_FILE,), HOLE: ANYTHING})
        self.star_imports: list[str] = []
        self.is_endless = False
        self.tables: dict[str, dict[str, Value]] = {}  # dictionaries, and classes together with their instances
        self._constants = {
            "sys.executable": "python3",
            "sys.argv": as_list([OWN_FILE, *arguments]) if arguments else UNKNOWN,
            "os.sep": "/",
            "os.path.sep": "/",
            "os.devnull": "/dev/null",
            "os.pardir": "..",
        }

    @abstractmethod
    def define(self, function: Function) -> Value: ...

    @abstractmethod
    def call(self, node: ast.Call) -> Value: ...

    def evaluate(self, node: ast.expr | None) -> Value:
        value = ANYTHING if node is None else self._evaluate(node)
        self.inspection.spend(value)
        return value

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.variables[name] = value
            case ast.Attribute(owner) | ast.Subscript(owner):
                key = target.attr if isinstance(target, ast.Attribute) else as_text(self.evaluate(target.slice)[0])
                for name in self.evaluate(owner):
                    if name in self.tables:
                        self.tables[name][key if is_known(key) else UNKNOWN] = value
            case ast.Tuple(targets) | ast.List(targets):
                rows = [items(text) for text in value]
                for index, inner in enumerate(targets):
                    self.assign(inner, either(row[index] if len(row) == len(targets) else UNKNOWN for row in rows))
            case ast.Starred(inner):
                self.assign(inner, ANYTHING)

    def new_table(self, entries: dict[str, Value]) -> Value:
        name = f"{REFERENCE}table:{len(self.tables)}"
        self.tables[name] = entries
        return (name,)

    def look_up(self, owner: str, key: str) -> Value:
        table = self.tables[owner]
        if is_known(key):
            return table.get(key) or table.get(UNKNOWN, ANYTHING)
        self.inspection.spend(table)
        return either(text for value in table.values() for text in value) if table else ANYTHING

    def _evaluate(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(str(text)):
                return (MARKERS.sub("\ufffd", text).replace(HOLE, UNKNOWN),)
            case ast.Constant(bytes(data)):
                return (data.decode("latin-1"),)
            case ast.Constant(int(number)) if number < 1 << 64:
                return (str(number),)
            case ast.UnaryOp(ast.USub(), operand):
                return tuple("-" + as_text(text) for text in self.evaluate(operand))
            case ast.Name(name):
                return self._lookup(name)
            case ast.Attribute(owner, name):
                return either([text for each in self.evaluate(owner) for text in self._member(each, name)])
            case ast.Call():
                return self.call(node)
            case ast.Dict(keys, values):
                pairs = [(self.evaluate(key)[0], self.evaluate(value)) for key, value in zip(keys, values, strict=True)]
                return self.new_table(dict(pairs))
            case ast.JoinedStr(pieces):
                return joined([self.evaluate(piece) for piece in pieces])
            case ast.FormattedValue(value):
                self.evaluate(node.format_spec)
                return tuple(map(as_text, self.evaluate(value)))
            case ast.BinOp(left, operator, right):
                operands = combinations([self.evaluate(left), self.evaluate(right)])
                return either(_operate(operator, *pair) for pair in operands)
            case ast.List(members) | ast.Tuple(members) | ast.Set(members):
                return joined([as_items(self.evaluate(each), isinstance(each, ast.Starred)) for each in members])
            case ast.Starred(value) | ast.Await(value):
                return self.evaluate(value)
            case ast.Subscript(owner, index):
                operands = combinations([self.evaluate(owner), self.evaluate(index)])
                return either([text for container, key in operands for text in self._subscript(container, key, index)])
            case ast.BoolOp(_, options):
                return either([text for option in options for text in self.evaluate(option)])
            case ast.IfExp(test, body, otherwise):
                self.evaluate(test)
                return either([*self.evaluate(body), *self.evaluate(otherwise)])
            case ast.NamedExpr(target, value):
                self.assign(target, result := self.evaluate(value))
                return result
            case ast.Lambda():
                return self.define(node)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self._comprehension(node)
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self.evaluate(child)
        return ANYTHING

    def _lookup(self, name: str) -> Value:
        if value := self.variables.get(name):
            return value
        if name in _BUILTINS:
            return (reference(name),)
        return either(reference(f"{module}.{name}") for module in self.star_imports) if self.star_imports else ANYTHING

    def _member(self, owner: str, name: str) -> Value:
        return self.look_up(owner, name) if owner in self.tables else (self.attribute(owner, name),)

    def attribute(self, owner: str, name: str) -> str:
        if name in ("__subclasses__", "__globals__"):
            self.inspection.report_unresolved(name)
        if name == "__call__" or (name == "__dict__" and owner.startswith(REFERENCE)):
            return owner
        if name == "path" and owner.startswith("/"):  # of an entry from os.scandir
            return owner
        if not owner.startswith(REFERENCE):
            return f"{owner}/.." if name == "parent" and is_known(owner) else unknown_from([owner])
        if not is_known(name):
            if owner[1:] in _SENSITIVE:
                self.inspection.report_unresolved(f"{owner[1:]}.{name}")
            return UNKNOWN
        dotted = f"{owner[1:]}.{name}"
        return self._constants.get(dotted) or reference(dotted)

    def _subscript(self, container: str, key: str, index: ast.expr) -> list[str]:
        if container in self.tables:
            return list(self.look_up(container, as_text(key)))
        if container.startswith(REFERENCE) and SEPARATOR not in container:
            if container[1:] == "os.environ":
                return [HOME if key == "HOME" else UNKNOWN]
            if container[1:] in ("sys.modules", "globals()") and is_known(key):
                return [reference(key)]
            return [self.attribute(container, key) if container[1:] in _SENSITIVE else as_text(container)]
        if isinstance(index, ast.Slice):
            is_reversal = not index.lower and not index.upper and index.step and self.evaluate(index.step) == ("-1",)
            return [container[::-1] if is_reversal and SEPARATOR not in container else unknown_from([container])]
        if SEPARATOR not in container:
            return [unknown_from([container])]
        listed = items(container)
        if re.fullmatch(r"-?[0-9]{1,9}", key) and is_known(container):
            return listed[int(key) :][:1] or [UNKNOWN]
        return listed[:1] if key == "0" else listed if is_known(container) else [UNKNOWN]

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Value:
        was_endless = self.is_endless
        with self.variables.isolated():
            for generator in node.generators:
                self.assign(generator.target, elements(self.evaluate(generator.iter)))
                self.is_endless |= is_endless_range(generator.iter)
                for condition in generator.ifs:
                    self.evaluate(condition)
            for part in (node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,):
                value = self.evaluate(part)
        self.is_endless = was_endless
        return ANYTHING if isinstance(node, ast.DictComp) else (as_list([*value, UNKNOWN]),)


def is_endless_range(node: ast.expr) -> bool:
    """Whether a loop over this is endless, or so long that it might as well be."""
    match node:
        case ast.Call(ast.Name("range") | ast.Attribute(_, "range"), [*_, ast.Constant(int(stop))]):
            return stop > _MAX_ORDINARY_RANGE
        case ast.Call(ast.Name("range") | ast.Attribute(_, "range"), [*_, ast.BinOp(_, ast.Pow())]):
            return True
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name in ("count", "cycle")
    return False


def _operate(operator: ast.operator, left: str, right: str) -> str:
    if isinstance(operator, ast.BitOr):
        flags = [side for side in (left, right) if side.startswith(REFERENCE)]
        return "".join(flags)[:_MAX_FLAGS] or UNKNOWN  # keeps the names of flags, for os.open and os.chmod
    left, right = as_text(left), as_text(right)
    if len(left) + len(right) > MAX_LENGTH or (left.isdigit() and right.isdigit()):
        return UNKNOWN
    if isinstance(operator, ast.Add):
        return left + right
    if isinstance(operator, ast.Div):
        return join_path([left, right])
    return percent_format(left, right) if isinstance(operator, ast.Mod) else UNKNOWN
