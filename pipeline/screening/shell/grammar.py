"""Parses a script's structure with tree-sitter-bash.

That parser fails on much valid Bash inside words (`$((10#$n))`, `3<>file`, `cat <<EOF; echo`), so it is given an
outline in which each simple command is a numbered name.
"""

from collections import Counter

import tree_sitter
import tree_sitter_bash

from pipeline.screening.inspection import Inspection, Unparsable
from pipeline.screening.shell.tree import Compound, Kind, Node, Simple

_BASH = tree_sitter.Language(tree_sitter_bash.language())
_MAX_PIPELINE = 256  # tree-sitter's time grows quadratically with a pipeline's length
_CONTINUES = ("\n", "|", "&&", "||", "()")
_ON_NEW_LINE = ("then", "elif", "else", "fi", "do", "done", "esac", "}")
CLOSES = {"fi": "if", "done": "do", "esac": "case", "}": "{", ")": "("}
_STARTS = ("if", "while", "until", "case", "{", "(")
_KINDS: dict[str, Kind] = {
    "subshell": "subshell",
    "pipeline": "pipeline",
    "function_definition": "function",
    **dict.fromkeys(("case_item", "elif_clause", "else_clause", "if_statement"), "branch"),
}


class Outline:
    def __init__(self, inspection: Inspection) -> None:
        self._inspection = inspection
        self._tokens: list[str] = []
        self._lines: list[int] = []  # the script's line, for each character of the outline
        self._pipes: Counter[int] = Counter()  # in the current pipeline, by nesting level
        self.unclosed: list[str] = []  # the keywords and brackets that are open
        self._braced_bodies: set[int] = set()  # their nesting levels
        self._commands: dict[int, Simple] = {}  # by where their names start
        self._redirections: dict[int, Simple] = {}  # by where the compound command ends

    def add(self, token: str, line: int) -> None:
        if token in ("}", "done") and len(self.unclosed) in self._braced_bodies:
            if token == "done":
                raise Unparsable("unexpected 'done'", line)
            self._braced_bodies.remove(len(self.unclosed))
            token = "done"
        last = self._tokens[-1] if self._tokens else "\n"
        if token == "\n" and last in (*_CONTINUES, ";", "&"):
            return
        if token in _ON_NEW_LINE and last != ";;":
            self.add("\n", line)
        self._check_order(token, line)
        if token == "|":
            self._pipes[len(self.unclosed)] += 1
            if self._pipes[len(self.unclosed)] >= _MAX_PIPELINE:
                raise self._inspection.past_limit(f"a pipeline has more than {_MAX_PIPELINE} commands")
        elif token in (";", "\n", "&", "&&", "||"):
            self._pipes[len(self.unclosed)] = 0
        self._tokens.append(token)
        self._lines += [line] * (len(token) + 1)

    def open_braced_body(self, line: int) -> None:
        """Bash lets braces stand for the `do` and `done` of a `for` loop."""
        self.add("do", line)
        self._braced_bodies.add(len(self.unclosed))

    def add_command(self, command: Simple) -> None:
        self._inspection.spend()
        self._commands[len(self._lines)] = command
        self.add("c", command.line)

    def redirect_last(self, redirections: Simple) -> None:
        if redirections.redirects:
            self._redirections[len(self._lines) - 1] = redirections

    def parse(self) -> Node:
        if self.unclosed:
            raise Unparsable(f"{self.unclosed[-1]!r} is never closed", self._lines[-1])
        if set(self._tokens) <= {"c", "\n", ";"}:
            return Compound("sequence", list(self._commands.values()))
        root = tree_sitter.Parser(_BASH).parse(" ".join([*self._tokens, "\n"]).encode()).root_node
        if root.has_error:
            while not root.is_error and (faulty := next((child for child in root.children if child.has_error), None)):
                root = faulty
            raise self._error_at(root)
        return self._convert(root)

    def _check_order(self, token: str, line: int) -> None:
        """Catch the plainest errors here: tree-sitter accepts some, and recovers slowly from many in a row."""
        is_after_command = bool(self._tokens) and self._tokens[-1] in ("c", *CLOSES)
        if token in CLOSES:
            is_wrong = not self.unclosed or self.unclosed.pop() != CLOSES[token]
        elif token == ";;":
            is_wrong = self.unclosed[-1:] != ["case"]
        elif token in (";", "&", "|", "&&", "||"):
            is_wrong = not is_after_command
        else:
            is_wrong = is_after_command and (token == "c" or token in _STARTS)
        if is_wrong:
            raise Unparsable("a separator is missing" if token == "c" else f"unexpected {token!r}", line)
        if token in CLOSES.values():
            self.unclosed.append(token)

    def _error_at(self, node: tree_sitter.Node) -> Unparsable:
        return Unparsable("syntax error", self._lines[min(node.start_byte, len(self._lines) - 1)])

    def _convert(self, node: tree_sitter.Node) -> Node:
        if node.type in ("command", "word"):
            if node.start_byte not in self._commands or node.end_byte != node.start_byte + 1:
                raise self._error_at(node)
            return self._commands[node.start_byte]
        if node.type == "list":
            return self._convert_list(node)
        children: list[Node] = []
        for child in node.children:
            if child.type == "&" and children:
                children[-1] = Compound("background", [children[-1]])
            elif child.type == "extglob_pattern" and child.start_byte in self._commands:
                children.append(self._commands[child.start_byte])
            elif child.is_named:
                children.append(self._convert(child))
        kind = _KINDS.get(node.type, "sequence")
        if node.type == "while_statement":
            kind = "until" if node.children[0].type == "until" else "while"
        converted = Compound(kind, children)
        # Redirections after `done` belong to the whole loop.
        if node.type not in ("pipeline", "do_group") and (redirections := self._redirections.pop(node.end_byte, None)):
            return Compound("redirected", [redirections, converted])
        return converted

    def _convert_list(self, node: tree_sitter.Node) -> Node:
        """A chain of && and || nests to the left, as deep as it is long, so it is unrolled without recursion."""
        links = []
        while node.type == "list":
            node, operator, right = node.children
            links.append((operator.type, right))
        children = [self._convert(node)]
        for kind, right in reversed(links):
            children.append(Compound("branch", [self._convert(right)]) if kind == "||" else self._convert(right))
        return Compound("sequence", children)
