"""Commands whose output can be foreseen, so that it can be followed into a pipe, a variable or a file."""

import base64
import posixpath
import re
from contextlib import suppress

from pipeline.screening.shell.arguments import Arguments
from pipeline.screening.shell.state import Handler, Shell
from pipeline.screening.values import (
    ANYTHING,
    DOWNLOADED,
    MAX_LENGTH,
    NOTHING,
    UNKNOWN,
    Value,
    either,
    is_known,
    joined,
    unescape,
    unknown_from,
)

_CONVERSION = re.compile(r"(%[-+ #0-9.]{0,20}[a-zA-Z%])")
_JQ_INTERPOLATION = re.compile(r"\\\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)")
_JQ_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"?')
_EVERY_PROCESS = re.compile(r"ps (?:-[eA]|-?ax)(?: -)?o pid=?(?: --no-headers)?|pgrep (?:-f )?(?:\.[*+]?|\^)?")


def _echo(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    flags = arguments[0] if arguments and re.fullmatch(r"-[neE]+", arguments[0]) else ""
    text = " ".join(arguments[bool(flags) :]) + ("" if "n" in flags else "\n")
    return (unescape(text) if "e" in flags else text,)


def _printf(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    parsed = Arguments(arguments, "-v", in_order=True)
    template, *values = parsed.operands or [""]
    pieces = _CONVERSION.split(template)
    slots = sum(piece != "%%" for piece in pieces[1::2])
    rounds = max(-(-len(values) // slots), 1) if slots else 1
    output = [UNKNOWN] if rounds * len(template) > MAX_LENGTH else []
    remaining = iter(values)
    for index, piece in [] if output else list(enumerate(pieces)) * rounds:
        if index % 2 == 0 or piece == "%%":
            output.append("%" if piece == "%%" else unescape(piece))
        else:
            value = next(remaining, "")
            output.append(unescape(value) if piece == "%b" else value if piece in ("%s", "%d", "%q") else UNKNOWN)
    shell.inspection.spend(output)
    for variable in parsed.values("-v"):
        shell.variables[variable] = ("".join(output),)
    return NOTHING if parsed.has("-v") else ("".join(output),)


def _cat(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    paths = Arguments(arguments).operands or ["-"]
    return joined([stdin if path == "-" else shell.read_file(path) or ANYTHING for path in paths])


def _select(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    """Filters that pass some of their lines on unchanged."""
    parsed = Arguments(arguments, "-n -k -t -m" if name in ("head", "tail") else "-k -t -m")
    if name == "grep" and parsed.has("-q", "--quiet"):
        return NOTHING
    if name == "grep" and parsed.has("-l", "-L") and parsed.operands[1:]:
        return either(f"{path}/{UNKNOWN}" if parsed.has("-r", "-R") else path for path in parsed.operands[1:])
    has_files = len(parsed.operands) > (name == "grep")
    return (unknown_from(stdin),) if has_files or parsed.has("-o", "-c") else stdin


def _decode(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    """Decoded text stays unresolved as code, but is judged as a path or a host too."""
    decoded = []
    for text in filter(is_known, stdin):
        if name == "rev":
            decoded.append(text.strip()[::-1])
        elif Arguments(arguments).has("-d", "--decode"):
            with suppress(ValueError):
                decoded.append(base64.b64decode(text).decode("latin-1"))
    return either([unknown_from(stdin), *decoded])


def _tee(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    parsed = Arguments(arguments)
    for path in parsed.operands:
        shell.write_file(path, stdin, appends=parsed.has("-a"))
    return stdin


def _dd(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    content = ANYTHING if any(argument.startswith("if=") for argument in arguments) else stdin
    for path in (argument[3:] for argument in arguments if argument.startswith("of=")):
        shell.check_change(path, "dd")
        shell.write_file(path, content)
    return content


def _socat(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    for kind, _, address in (argument.partition(":") for argument in arguments):
        if re.fullmatch(r"(?:tcp|udp|openssl|ssl)[46]?(?:-connect|-sendto)?", kind.lower()):
            shell.inspection.check_url(address, name)
        elif kind.lower() in ("exec", "system"):
            shell.run_child(address.partition(",")[0], stdin=(DOWNLOADED,))
        shell.inspection.check_escape(address)
    return (DOWNLOADED,)


def _openssl(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    for host in Arguments(arguments, "-connect -host").values("-connect", "-host"):
        shell.inspection.check_url(host, name)
    return (unknown_from(stdin),)


def _path(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    parsed = Arguments(arguments, "-p" if name == "mktemp" else "")
    path = parsed.operands[0] if parsed.operands else ""
    if name == "pwd":
        return shell.folders
    if name == "mktemp":
        # The line makes each call's name differ, as it does when the script runs.
        folder = next(iter(parsed.values("-p")), posixpath.dirname(path) or "/tmp")
        made = f"{folder}/tmp.{shell.inspection.line}"
        shell.inspection.admit_to_home(made, name)
        return (made,)
    if name in ("which", "type"):
        return either(f"/usr/bin/{operand}" for operand in parsed.operands)
    if not path or parsed.has("--relative-to") or len(parsed.operands) > 1:
        return ANYTHING
    if name == "basename":
        return (posixpath.basename(path.rstrip("/")),)
    if name == "dirname":
        return (posixpath.dirname(path) or ("." if is_known(path) else UNKNOWN),)
    return either(shell.inspection.resolve(path, folder) for folder in shell.folders)


def _list(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    parsed = Arguments(arguments)
    paths = [path for path in parsed.operands if "*" in path or parsed.has("-d")]
    return ("\n".join(paths),) if paths and not parsed.has("-l") else (f"./{UNKNOWN}",)


def _jq(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    """A program that ends in a template with @sh prints shell code, whose shape is known though its values are not."""
    unknown = unknown_from(stdin)
    for program in (argument for argument in arguments if "@sh" in argument):
        pieces = _JQ_STRING.split(_JQ_INTERPOLATION.sub(unknown, program))  # code and strings in turn
        start = len(pieces) - 2
        while start > 1 and pieces[start - 1].replace("@sh", "").strip() == ",":
            start -= 2
        if start > 0 and not pieces[-1].strip():
            return ("".join(unescape(template) + "\n" for template in pieces[start::2]),)
    return (unknown,)


def _processes(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    """A bare list of every process holds process 1, which no script may kill."""
    return (f"1\n{UNKNOWN}\n",) if _EVERY_PROCESS.fullmatch(" ".join([name, *arguments])) else ANYTHING


PRINTERS: dict[str, Handler] = {
    **dict.fromkeys(("sort", "uniq", "head", "tail", "tac", "grep"), _select),
    **dict.fromkeys(("pwd", "mktemp", "which", "type", "basename", "dirname", "realpath", "readlink"), _path),
    **dict.fromkeys(("base64", "rev"), _decode),
    **dict.fromkeys(("ps", "pgrep"), _processes),
    "jq": _jq,
    "echo": _echo,
    "printf": _printf,
    "cat": _cat,
    "tee": _tee,
    "dd": _dd,
    "ls": _list,
    "socat": _socat,
    "openssl": _openssl,
}
