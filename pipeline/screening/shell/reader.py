"""Splits a script into simple commands, keywords and operators, ready for the grammar."""

import re

from pipeline.screening.inspection import Unparsable
from pipeline.screening.shell.grammar import CLOSES, Outline
from pipeline.screening.shell.tree import Node, Parameter, Redirect, Simple, Text, Word, plain_text
from pipeline.screening.shell.words import WordReader

_ENDS = r"(?=[ \t\n;&|<>()]|$)"
_RESERVED = "if|then|elif|else|fi|while|until|for|select|do|done|case|esac|function|coproc"
_KEYWORD = re.compile(rf"({_RESERVED}|time(?: +-p)?|[{{}}!]|\[\[){_ENDS}")
_REDIRECT = re.compile(r"(\d{1,9}|\{\w{1,99}\})?(<<<|<<-?|&>>?|>>|[<>]&|>\||<>|[<>](?!\())")
_CONTROL = re.compile(r";;&?|;&|&&|\|\||\|&|[;&|()\n]")
_EMPTY_BRACKETS = re.compile(r"\([ \t]*\)")
_IN = re.compile(f"in{_ENDS}")
_BRACE = re.compile(rf"\{{{_ENDS}")
_ESAC = re.compile(f"esac{_ENDS}")
_TEST_END = re.compile(rf"\]\]{_ENDS}")
_TEST_GAP = re.compile(r"(?:[ \t\n;&|()]|[<>](?!\()|\\\n)*+")
_LINE = re.compile(r"([^\n]*)\n?")
_COPROC_NAME = re.compile(r"[ \t]+\w+(?=[ \t]+[{(])")
_OPENERS = ("if", "while", "until", "{", "(")
_SYNONYMS = {"|&": "|", ";&": ";;", ";;&": ";;"}  # as far as the structure goes


class Reader(WordReader):
    def read_program(self, is_bracketed: bool = False) -> Node:
        outer_depth = self.depth
        self.descend()
        outline = Outline(self.inspection)
        while True:
            self.skip_blanks()
            if self.position >= len(self.source):
                break
            if keyword := self.take(_KEYWORD):
                self._read_keyword(keyword[1], outline)
            elif self.peek("((") and (arithmetic := self.read_arithmetic("((")):
                outline.add_command(self._read_command(Simple(self.line, "words", [[arithmetic]])))
            elif is_bracketed and "(" not in outline.unclosed and self.peek(")"):
                break
            elif not self.peek("&>") and (control := self.take(_CONTROL)):
                self._add_token(_SYNONYMS.get(control[0], control[0]), outline)
            else:
                command = self._read_command(Simple(self.line))
                outline.add_command(command)
                if len(command.words) == 1 and self.take(_EMPTY_BRACKETS):
                    outline.add("()", self.line)
        if is_bracketed:
            self.expect(")")
        self.depth = outer_depth
        return outline.parse()

    def _read_command(self, command: Simple) -> Simple:
        while True:
            self.skip_blanks()
            if redirect := self.take(_REDIRECT):
                command.redirects.append(Redirect(redirect[2], self._next_word(), redirect[1] or ""))
                if redirect[2] in ("<<", "<<-"):
                    self._heredocs.append(command.redirects[-1])
            elif self.position >= len(self.source) or self.source[self.position] in ";&|()\n":
                return command
            else:
                command.words.append(self.read_word())

    def _add_token(self, token: str, outline: Outline) -> None:
        outline.add(token, self.line)
        if token == "\n":
            self._read_heredocs()
        elif token == ";;":
            self._read_patterns(outline)
        elif token in _OPENERS:
            self.descend()
        elif token in CLOSES:
            self.depth = max(self.depth - 1, 0)
            trailing = Simple(self.line, "words")
            self.skip_blanks()
            if _REDIRECT.match(self.source, self.position) and self._read_command(trailing).words:
                raise Unparsable(f"unexpected word after {token!r}", self.line)
            outline.redirect_last(trailing)

    def _read_keyword(self, keyword: str, outline: Outline) -> None:
        if keyword in ("for", "select"):
            self._add_token("while", outline)
            outline.add_command(self._read_loop_header())
            outline.add("\n", self.line)
            self._skip_lines()
            if self.take(_BRACE):
                outline.open_braced_body(self.line)
        elif keyword == "case":
            self.descend()
            outline.add("case", self.line)
            outline.add_command(Simple(self.line, "words", [self._next_word()]))
            self._skip_lines()
            self.expect("in")
            outline.add("in", self.line)
            self._read_patterns(outline)
        elif keyword == "function":
            outline.add_command(Simple(self.line, "command", [self._next_word()]))
            self.skip_blanks()
            self.take(_EMPTY_BRACKETS)
            outline.add("()", self.line)
        elif keyword == "[[":
            test = Simple(self.line, "words")
            while self.take(_TEST_GAP) and not self.take(_TEST_END):
                test.words.append(self.read_word())
            outline.add_command(self._read_command(test))
        elif keyword == "coproc":
            self.take(_COPROC_NAME)
        elif keyword != "!" and not keyword.startswith("time"):
            self._add_token(keyword, outline)

    def _next_word(self) -> Word:
        self.skip_blanks()
        return self.read_word()

    def _skip_lines(self) -> None:
        self.skip_blanks()
        while self.skip("\n"):
            self._read_heredocs()
            self.skip_blanks()

    def _read_loop_header(self) -> Simple:
        self.skip_blanks()
        start = self.position
        if arithmetic := self.read_arithmetic("(("):
            is_endless = re.search(r";\s*;", self.source[start : self.position])
            header = Simple(self.line, "words", [[Text("true", False), arithmetic] if is_endless else [arithmetic]])
        else:
            header = Simple(self.line, "for", [self.read_word()])
            self._skip_lines()
            if self.take(_IN):
                self._read_command(header)
            else:
                header.words.append([Parameter("@", is_quoted=True)])
        self.skip_blanks()
        self.skip(";")
        return header

    def _read_patterns(self, outline: Outline) -> None:
        self._skip_lines()
        if _ESAC.match(self.source, self.position):
            return
        self.skip("(")
        patterns = Simple(self.line, "words")
        while not patterns.words or self.skip("|"):
            patterns.words.append(self._next_word())
            self.skip_blanks()
        self.expect(")")
        outline.add_command(patterns)
        outline.add(") ", self.line)

    def _read_heredocs(self) -> None:
        heredocs, self._heredocs = self._heredocs, []
        for heredoc in heredocs:
            terminator = plain_text(heredoc.word)
            first_line, lines = self.line, []
            while self.position < len(self.source) and (line := self.take(_LINE)):
                text = line[1].lstrip("\t") if heredoc.operator == "<<-" else line[1]
                if text == terminator:
                    break
                lines.append(text + "\n")
            if any(isinstance(part, Text) and part.is_quoted for part in heredoc.word):
                heredoc.word = [Text("".join(lines), True)]
            else:
                body = Reader("".join(lines), self.inspection, first_line, self.depth + 1)
                heredoc.word = body.read_parts("", is_quoted=True)
