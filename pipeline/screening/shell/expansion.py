"""Expands words as far as that can be done without running anything."""

import re

from pipeline.screening.inspection import expand_tilde
from pipeline.screening.shell.state import Shell
from pipeline.screening.shell.tree import Arithmetic, Array, Parameter, Substitution, Text, Word
from pipeline.screening.values import (
    ANYTHING,
    MAX_LENGTH,
    NOTHING,
    SEPARATOR,
    UNKNOWN,
    Value,
    combinations,
    either,
    is_known,
    joined,
    unknown_from,
)

_KEPT = "\ufdd2"  # marks quoted text, so that an empty argument survives
_OPEN, _COMMA, _CLOSE = "\ufdd3", "\ufdd4", "\ufdd5"  # unquoted braces and commas
_MARK_BRACES = str.maketrans("{,}", _OPEN + _COMMA + _CLOSE)
_UNMARK = str.maketrans(_OPEN + _COMMA + _CLOSE, "{,}", _KEPT)
_BRACES = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}{_COMMA}]*+{_COMMA}[^{_OPEN}{_CLOSE}]*+){_CLOSE}")
_MAX_BRACE_STEPS = 256
_MAX_SEPARATORS = 16
_SUBSTITUTING_SUBSCRIPT = re.compile(r"\w\[[^\]\[$`]*+(?:\$\(|`)")
_NAME = re.compile(r"[A-Za-z_]\w*")


def expand_fields(shell: Shell, words: list[Word]) -> list[list[str]]:
    """The possible argument lists."""
    values = [joined([_expand(shell, word, index, splits=True) for index in range(len(word))]) for word in words]
    rows = []
    for row in combinations(values):
        shell.inspection.spend(row)
        fields = [field for text in row for field in text.split(SEPARATOR) if field]
        rows.append([text.translate(_UNMARK) for field in fields for text in _expand_braces(shell, field) if text])
    return rows


def expand_text(shell: Shell, word: Word) -> Value:
    """The word as one string, as in an assignment."""
    value = joined([_expand(shell, word, index, splits=False) for index in range(len(word))])
    shell.inspection.spend(value)
    return value


def check_arithmetic(shell: Shell, expression: str) -> None:
    """Bash runs a substitution in a subscript, also when it is quoted or in a variable that the expression names."""
    values = [text for name in dict.fromkeys(_NAME.findall(expression)) for text in shell.variables.get(name) or ()]
    shell.inspection.spend(values)
    for text in filter(_SUBSTITUTING_SUBSCRIPT.search, [expression, *values]):
        expand_again(shell, text)


def expand_again(shell: Shell, text: str) -> None:
    shell.run_child(f": <<END_OF_EXPANDED_TEXT\n{text}\nEND_OF_EXPANDED_TEXT")


def _expand(shell: Shell, word: Word, index: int, splits: bool) -> Value:
    part = word[index]
    match part:
        case Text(text, True):
            return (text + _KEPT if splits else text,)
        case Text(text):
            text = expand_tilde(text) if index == 0 and text.startswith("~") else text
            return (text.translate(_MARK_BRACES) if splits else text,)
        case Arithmetic(expression):
            for text in expand_text(shell, expression):
                check_arithmetic(shell, text)
            return ANYTHING
        case Array(words):
            return either(SEPARATOR.join(fields) for fields in expand_fields(shell, words))
        case Substitution():
            value = shell.substitute(part)
        case Parameter():
            value = _parameter(shell, part)
    shell.inspection.spend(value)
    if not splits:
        return value
    if part.is_quoted:
        is_list = isinstance(part, Parameter) and (part.name == "@" or part.subscript is not None)
        return tuple(text if is_list else text + _KEPT for text in value)
    separators = dict.fromkeys(map(ord, shell.lookup("IFS")[0][:_MAX_SEPARATORS].replace(UNKNOWN, " \t\n")), SEPARATOR)
    return tuple(text.translate(separators) for text in value)


def _expand_braces(shell: Shell, field: str) -> list[str]:
    done, pending = [], [field]
    for _ in range(_MAX_BRACE_STEPS if _OPEN in field else 0):
        if not pending:
            break
        text = pending.pop()
        if match := _BRACES.search(text):
            for option in reversed(match[1].split(_COMMA)):
                pending.append(text[: match.start()] + option + text[match.end() :])
                shell.inspection.spend(pending[-1:])
        else:
            done.append(text)
    return done + pending[::-1]


def _parameter(shell: Shell, parameter: Parameter) -> Value:
    name, operator = parameter.name, parameter.operator
    subscript = "0" if parameter.subscript is None else expand_text(shell, parameter.subscript)[0]
    operand = expand_text(shell, parameter.operand) if parameter.operand else NOTHING
    if name in ("@", "*"):
        name, subscript = "@", name
    elif name.isdigit() and name != "0":
        name, subscript = "@", str(int(name[:9]) - 1)
    value = shell.lookup(name)
    shell.inspection.spend(value)
    if parameter.prefix == "!" and parameter.subscript is None:
        value = either(text for target in value for text in shell.lookup(target))
    elif parameter.prefix:
        return ANYTHING
    items = tuple(dict.fromkeys(item for text in value for item in _items(text, subscript)))
    value = items if len(items) <= 2 else either(items)
    if operator in ("-", ":-", "=", ":="):
        value = either([*value, *(operand if not all(text and is_known(text) for text in value) else ())])
        if name == "@" or shell.is_never_set(name):
            value = either(text for text in value if text != UNKNOWN or operand == ANYTHING)
        if "=" in operator:
            shell.variables[name] = value
        return value
    if operator in ("+", ":+"):
        return operand
    if operator in ("?", ":?"):
        return either(text or UNKNOWN for text in value)
    if not operator and not parameter.operand:
        return value
    if operator == ":" and subscript in ("@", "*") and operand[0].isdecimal():
        start = max(int(operand[0][:9]) - (name == "@"), 0)
        return either(SEPARATOR.join(text.split(SEPARATOR)[start:]) for text in value)
    return tuple(dict.fromkeys(_edit(text, operator, operand[0]) for text in value))


def _items(text: str, subscript: str) -> list[str]:
    if subscript in ("@", "*"):
        return [text if subscript == "@" else text.replace(SEPARATOR, " ")]
    items = text.split(SEPARATOR)
    if not subscript.isdecimal():
        return [item or UNKNOWN for item in items]
    index = int(subscript[:9])
    return items[index : index + 1] or ["" if is_known(text) else UNKNOWN]


def _edit(text: str, operator: str, operand: str) -> str:
    """Apply an operator such as ${name%suffix}, where its pattern is plain text."""
    if operator == "%" and operand == "/":
        return text.removesuffix("/")
    if (operator, operand) == ("%", "/*") and is_known(text) and "/" in text:
        return text.rpartition("/")[0]
    if not is_known(text + operand) or re.search(r"[*?\[]", operand):
        return unknown_from([text])
    old, _, new = operand.partition("/")
    if operator in ("#", "##"):
        return text.removeprefix(operand)
    if operator in ("%", "%%"):
        return text.removesuffix(operand)
    if operator in ("/", "//") and old and len(text) * len(new) < MAX_LENGTH:
        return text.replace(old, new, 1 if operator == "/" else -1)
    if operator in ("^^", ",,"):
        return text.upper() if operator == "^^" else text.lower()
    if operator == ":" and (span := re.fullmatch(r"(\d{1,9})(?::(\d{1,9}))?", operand)):
        return text[int(span[1]) :][: int(span[2]) if span[2] else None]
    return UNKNOWN
