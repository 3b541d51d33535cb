"""Reads words: quotes, expansions and substitutions."""

import re
from abc import ABC, abstractmethod

from pipeline.screening.inspection import Inspection, Unparsable
from pipeline.screening.shell.tree import Arithmetic, Array, Node, Parameter, Redirect, Substitution, Text, Word
from pipeline.screening.values import unescape

_MAX_MERGED = 1000  # characters; each merge copies the text
_WORD_END = " \t\n;&|<>()"
_BLANKS = re.compile(r"(?:[ \t]|\\\n)*+(?:#[^\n]*)?")
_ORDINARY = re.compile(r"""[^\\'"$` \t\n;&|<>()\]}]+""")
_SINGLE_QUOTED = re.compile(r"'([^']*)'")
_ANSI_QUOTED = re.compile(r"\$'((?:[^'\\]|\\.)*+)'", re.S)
_BACKQUOTED = re.compile(r"`((?:[^`\\]|\\.)*+)`", re.S)
_NAME = re.compile(r"\$([A-Za-z_]\w*|[\d@*#?$!-])", re.A)
_BRACED_NAME = re.compile(r"\$\{([#!](?=[\w@*]))?(\w+|[@*#?$!-])?", re.A)
_OPERATOR = re.compile(r":?[-=+?]|##?|%%?|/[/#%]?|\^\^?|,,?|[:@]|")
_SUBSCRIPTED = re.compile(r"[A-Za-z_]\w*\[(?=[^\n;]{0,200}?\]\+?=)")
_BRACKETS = re.compile(r"[()]")


class WordReader(ABC):
    def __init__(self, source: str, inspection: Inspection, first_line: int = 1, depth: int = 0) -> None:
        self.source = source
        self.position = 0
        self.inspection = inspection
        self.depth = depth
        self._line, self._counted_to = first_line, 0
        self._heredocs: list[Redirect] = []  # whose bodies begin on the next line

    @abstractmethod
    def read_program(self, is_bracketed: bool = False) -> Node:
        """Read commands up to the end of the source, or up to the closing bracket."""

    @property
    def line(self) -> int:
        self._line += self.source.count("\n", self._counted_to, self.position)
        self._counted_to = self.position
        return self._line

    def peek(self, text: str | tuple[str, ...]) -> bool:
        return self.source.startswith(text, self.position)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.source, self.position)
        if match:
            self.position = match.end()
        return match

    def skip(self, text: str) -> bool:
        is_there = self.peek(text)
        self.position += len(text) * is_there
        return is_there

    def expect(self, text: str) -> None:
        if not self.skip(text):
            raise Unparsable(f"{text!r} is missing", self.line)

    def skip_blanks(self) -> None:
        self.take(_BLANKS)

    def descend(self) -> None:
        self.depth += 1
        self.inspection.at(self.line)
        self.inspection.check_nesting(self.depth)

    def read_word(self) -> Word:
        start = self.position
        word: Word = []
        if subscripted := self.take(_SUBSCRIPTED):
            word = [Text(subscripted[0], False), *self.read_parts("]\n")]
        while True:
            word += self.read_parts(_WORD_END)
            before = self.source[self.position - 1] if self.position > start else " "
            if self.peek(("<(", ">(")):
                word.append(self._read_substitution(False))
            elif self.peek("(") and before == "=":
                word.append(self._read_array())
            elif self.peek("(") and before in "?*+@!" and not self.peek("()"):
                word += [Text("(", False), *self._read_bracketed()]
            elif self.position == start:
                raise Unparsable(f"unexpected {self.source[start : start + 1] or 'end of script'!r}", self.line)
            else:
                return word

    def read_parts(self, end: str, is_quoted: bool = False) -> Word:
        """Read up to one of the characters in `end`."""
        parts: Word = []
        while self.position < len(self.source) and (character := self.source[self.position]) not in end:
            if ordinary := self.take(_ORDINARY):
                _append(parts, ordinary[0], is_quoted)
            elif character == "\\":
                escaped = self.source[self.position + 1 : self.position + 2]
                self.position += 1 + len(escaped)
                if escaped != "\n":
                    _append(parts, "\\" + escaped if is_quoted and escaped not in "$`\\" + end else escaped, True)
            elif character == "'" and not is_quoted:
                _append(parts, self._take_closed(_SINGLE_QUOTED), True)
            elif not is_quoted and (self.skip('"') or self.skip('$"')):
                parts += self.read_parts('"', is_quoted=True) or [Text("", True)]
                self.expect('"')
            elif character == "`":
                code = re.sub(r'\\([$`\\"])' if end == '"' else r"\\([$`\\])", r"\1", self._take_closed(_BACKQUOTED))
                inner = type(self)(code, self.inspection, self.line, self.depth + 1)
                parts.append(Substitution(inner.read_program(), is_quoted))
            elif character == "$" and (expansion := self._read_expansion(is_quoted)):
                parts.append(expansion)
            else:
                self.position += 1
                _append(parts, character, is_quoted)
        return parts

    def read_arithmetic(self, opening: str) -> Arithmetic | None:
        """None where the two brackets open nested subshells."""
        if not self.peek(opening):
            return None
        level = 0
        for bracket in _BRACKETS.finditer(self.source, self.position + len(opening) - 1):
            level += 1 if bracket[0] == "(" else -1
            if not level:
                if not self.source.startswith("))", bracket.start()):
                    return None
                break
        self.position += len(opening) - 2
        return Arithmetic(self._read_bracketed())

    def _take_closed(self, pattern: re.Pattern[str]) -> str:
        if match := self.take(pattern):
            return match[1]
        raise Unparsable("a quote is never closed", self.line)

    def _read_expansion(self, is_quoted: bool) -> Text | Parameter | Substitution | Arithmetic | None:
        if name := self.take(_NAME):
            return Parameter(name[1], is_quoted)
        if self.peek("$'") and not is_quoted:
            return Text(unescape(self._take_closed(_ANSI_QUOTED)), True)
        if self.peek("$("):
            return self.read_arithmetic("$((") or self._read_substitution(is_quoted)
        if not (name := self.take(_BRACED_NAME)):
            return None
        self.descend()
        parameter = Parameter(name[2] or "?", is_quoted, name[1] or "")
        if self.skip("["):
            parameter.subscript = self.read_parts("]")
            self.expect("]")
        operator = self.take(_OPERATOR)
        parameter.operator = operator[0] if operator else ""
        parameter.operand = self.read_parts("}")
        self.expect("}")
        self.depth -= 1
        return parameter

    def _read_substitution(self, is_quoted: bool) -> Substitution:
        direction = self.source[self.position].strip("$")
        self.position += 2
        return Substitution(self.read_program(is_bracketed=True), is_quoted, direction)

    def _read_bracketed(self) -> Word:
        self.descend()
        self.expect("(")
        parts = self.read_parts("()")
        while self.peek("("):
            parts += [Text("(", False), *self._read_bracketed(), *self.read_parts("()")]
        self.expect(")")
        self.depth -= 1
        return [*parts, Text(")", False)]

    def _read_array(self) -> Array:
        self.descend()
        self.expect("(")
        words = []
        self.skip_blanks()
        while not self.skip(")"):
            if not self.skip("\n"):
                words.append(self.read_word())
            self.skip_blanks()
        self.depth -= 1
        return Array(words)


def _append(parts: Word, text: str, is_quoted: bool) -> None:
    if parts and isinstance(last := parts[-1], Text) and last.is_quoted == is_quoted and len(last.text) < _MAX_MERGED:
        last.text += text
    else:
        parts.append(Text(text, is_quoted))
