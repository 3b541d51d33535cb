"""Commands that change the shell's own state."""

from itertools import pairwise

from pipeline.screening.shell.arguments import Arguments
from pipeline.screening.shell.expansion import check_arithmetic
from pipeline.screening.shell.state import Handler, Shell
from pipeline.screening.shell.tree import Parameter, Word, plain_text
from pipeline.screening.values import ANYTHING, NOTHING, SEPARATOR, UNKNOWN, Value, either, is_known, unknown_from

_SILENT = (":", "true", "false", "[", "test", "exit", "return", "break", "continue", "sleep")


def _change_folder(shell: Shell, name: str, arguments: list[str], stdin: Value) -> None:
    operands = Arguments(arguments).operands
    if name == "popd" or operands == ["-"]:
        folders = shell.variables.get("OLDPWD") or shell.folders
    else:
        paths = operands[:1] or shell.lookup("HOME")
        folders = either(shell.inspection.resolve(path or ".", folder) for path in paths for folder in shell.folders)
    shell.variables["OLDPWD"] = shell.folders
    shell.variables["PWD"] = folders


def _read(shell: Shell, name: str, arguments: list[str], stdin: Value) -> None:
    parsed = Arguments(arguments, "-a -d -n -N -p -t -u" if name == "read" else "-d -n -O -s -u")
    if parsed.has("-u"):
        stdin = ANYTHING
    lines = either(line or UNKNOWN for text in stdin for line in text.rstrip("\n").split("\n"))
    for variable in parsed.values("-a"):
        shell.variables[variable] = either(SEPARATOR.join(line.split()) for line in lines)
    for index, variable in enumerate(parsed.operands):
        shell.inspection.spend(stdin)
        if name != "read":
            value = either(text.strip("\n").replace("\n", SEPARATOR) for text in stdin)
        elif len(parsed.operands) == 1:
            value = stdin if parsed.values("-d") == [""] and all(map(is_known, stdin)) else lines
        else:
            separator = shell.lookup("IFS")[0][:1].strip(" ") or None
            rows = [line.split(separator, len(parsed.operands) - 1) for line in lines]
            value = either(row[index] if index < len(row) else unknown_from(row) for row in rows)
        shell.variables[variable] = value


def _set(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    if arguments == ["+o"]:
        return (f"set +o {UNKNOWN}\n",)
    operands = Arguments(arguments, "-o", in_order=True).operands
    if operands and not operands[0].startswith("+"):
        shell.variables["@"] = (SEPARATOR.join(operands),)
    return NOTHING


def _shopt(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    """With -p it prints commands that restore the options, which scripts later pass to eval."""
    return (f"shopt -s {UNKNOWN}\n",) if Arguments(arguments).has("-p") else NOTHING


def _shift(shell: Shell, name: str, arguments: list[str], stdin: Value) -> None:
    count = int(arguments[0][:9]) if arguments and arguments[0].isdecimal() else 1
    shifted = (SEPARATOR.join(text.split(SEPARATOR)[count:]) for text in shell.lookup("@"))
    shell.variables["@"] = either(shifted)


def _unset(shell: Shell, name: str, arguments: list[str], stdin: Value) -> None:
    for variable in Arguments(arguments).operands:
        shell.variables[variable] = (" \t\n",) if variable == "IFS" else NOTHING


def _trap(shell: Shell, name: str, arguments: list[str], stdin: Value) -> None:
    operands = Arguments(arguments).operands
    if len(operands) > 1 and operands[0] != "-":
        shell.traps.append((shell.inspection.line, operands[0]))


def _alias(shell: Shell, name: str, arguments: list[str], stdin: Value) -> None:
    if name == "hash":
        parsed = Arguments(arguments, "-p")
        arguments = [f"{alias}={path}" for path in parsed.values("-p")[:1] for alias in parsed.operands]
    for alias, equals, code in (argument.partition("=") for argument in arguments):
        if equals:
            shell.run_child(code)
            shell.aliases[alias] = code


def _let(shell: Shell, name: str, arguments: list[str], stdin: Value) -> None:
    check_arithmetic(shell, " ".join(arguments))


def _eval(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    return shell.run_text(" ".join(arguments[arguments[:1] == ["--"] :]), stdin)


def note_guards(shell: Shell, words: list[Word]) -> None:
    """After `[ -n "$name" ]`, the code that uses a variable does not see its empty default."""
    for flag, word in pairwise(words):
        if plain_text(flag) in ("-n", "-d"):
            for part in word:
                if isinstance(part, Parameter) and shell.variables.get(part.name) == NOTHING:
                    shell.variables[part.name] = ANYTHING


BUILTINS: dict[str, Handler] = {
    **dict.fromkeys(("cd", "pushd", "popd"), _change_folder),
    **dict.fromkeys(("read", "mapfile", "readarray"), _read),
    **dict.fromkeys(("alias", "hash"), _alias),
    **dict.fromkeys(_SILENT, lambda *_: None),
    "set": _set,
    "shift": _shift,
    "unset": _unset,
    "trap": _trap,
    "eval": _eval,
    "let": _let,
    "shopt": _shopt,
}
