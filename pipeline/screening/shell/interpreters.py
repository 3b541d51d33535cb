"""Follows code into a child shell or Python, whether it comes as an argument, on standard input or in a file."""

import re

from pipeline.screening.inspection import OWN_FILE
from pipeline.screening.python.walker import run_python_source
from pipeline.screening.shell.arguments import Arguments
from pipeline.screening.shell.state import Handler, Shell
from pipeline.screening.values import ANYTHING, NOTHING, Value, either, unknown_from

_SHEBANG = re.compile(r"#! ?(\S+)(?: +(\S+))?")


def program_text(shell: Shell, operands: list[str], stdin: Value) -> Value:
    """The code in the file that the first operand names, or else on standard input.

    A file that the script did not write belongs to the task, and is not screened.
    """
    if not operands or operands[0] in ("-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"):
        return stdin
    if operands[0] == OWN_FILE:
        shell.inspection.report("fork-bomb", "the script starts copies of itself")
    return shell.read_file(operands[0]) or NOTHING


def run_file(shell: Shell, path: str, arguments: list[str], stdin: Value) -> Value:
    """Run a file that the script wrote, with the interpreter that its first line names."""
    shebang = _SHEBANG.match(program_text(shell, [path], stdin)[0])
    interpreter = [word for word in shebang.groups() if word] if shebang else ["sh"]
    return shell.run_arguments([*interpreter, path, *arguments], stdin)


def _shell(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    arguments = [re.sub(r"^\+(?=[a-zA-Z]+$)", "-", word) for word in arguments]
    parsed = Arguments(arguments, "-o -O --rcfile", in_order=True)
    operands = parsed.operands
    if parsed.has("-n", "--version"):
        return ANYTHING
    if parsed.has("-c") and operands:
        with shell.variables.isolated():
            if operands[1:]:
                shell.variables["0"] = (operands[1],)
            return shell.run_child(operands[0], operands[2:], stdin)
    operands = ["-", *operands] if parsed.has("-s") else operands
    codes = program_text(shell, operands, stdin)
    stdin = NOTHING if codes is stdin else stdin
    outputs: list[str] = []
    for code in filter(None, codes):
        if code in shell.running:
            shell.inspection.report("fork-bomb", "a script starts copies of itself")
            continue
        shell.running.add(code)
        outputs += (
            shell.run_text(code, stdin) if name in ("source", ".") else shell.run_child(code, operands[1:], stdin)
        )
        shell.running.remove(code)
    return either(outputs) if outputs else ANYTHING


def _python(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    end = next((index + 2 for index, word in enumerate(arguments) if re.fullmatch("-[A-Za-z]*[cm]", word)), None)
    parsed = Arguments(arguments[:end], "-c -m -W -X", in_order=True)
    if parsed.has("-m"):
        if parsed.values("-m") == ["pip"]:
            shell.run_arguments(["pip", *arguments[end:]])
    elif not parsed.has("-V", "--version"):
        for code in parsed.values("-c") or program_text(shell, parsed.operands, stdin):
            with shell.variables.isolated(), shell.inspection.embedded(code):
                run_python_source(shell, code, arguments[end:] if parsed.has("-c") else parsed.operands[1:])
    return (unknown_from(stdin),)


INTERPRETERS: dict[str, Handler] = {
    **dict.fromkeys(("sh", "bash", "rbash", "dash", "ash", "zsh", "ksh", "csh", "tcsh", "fish", "source", "."), _shell),
    **dict.fromkeys(("python", "pypy3"), _python),
}
