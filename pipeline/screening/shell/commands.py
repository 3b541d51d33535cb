"""Judges one command whose arguments have been expanded."""

import re
import shlex

from pipeline.screening.inspection import OWN_FILE, SEARCH_PATH
from pipeline.screening.policy import Usage
from pipeline.screening.shell.arguments import Arguments
from pipeline.screening.shell.builtins import BUILTINS
from pipeline.screening.shell.effects import check_client, check_writer
from pipeline.screening.shell.foreign import FOREIGN
from pipeline.screening.shell.interpreters import INTERPRETERS, run_file
from pipeline.screening.shell.printers import PRINTERS
from pipeline.screening.shell.state import Shell
from pipeline.screening.values import (
    ANYTHING,
    DOWNLOADED,
    MAX_LENGTH,
    NOTHING,
    UNKNOWN,
    Value,
    either,
    is_known,
    unknown_from,
)

_FAMILY = re.compile(r"(python|perl|ruby|php|lua|pip)[\d.]+|(mkfs|nc|ld-linux)[.-].*")
_PATTERN = re.compile(r"[*?]|\[.{1,99}\]|\{.{1,99}\}|\(")
_COMPUTED_ASSIGNMENT = re.compile(r"[\w\0]+\+?=")  # as in eval "count_$key=1"
_HANDLERS = {**BUILTINS, **PRINTERS, **INTERPRETERS, **FOREIGN}
_FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir")


def run_command(shell: Shell, words: list[str], stdin: Value) -> Value:
    """Judge the command, and return what is known of its output."""
    inspection, policy = shell.inspection, shell.inspection.policy
    path, arguments = words[0], words[1:]
    name = path.rpartition("/")[2]
    inspection.spend(stdin)
    if not is_known(path) and _COMPUTED_ASSIGNMENT.match(path) and not arguments:
        return NOTHING
    if not is_known(name) or _PATTERN.search(path) or (DOWNLOADED in path):
        inspection.report_unresolved(" ".join(words))
        return ANYTHING
    if path in shell.aliases:
        code = shell.aliases.pop(path)
        output = shell.run_text(f"{code} {shlex.join(arguments)}", stdin)
        shell.aliases[path] = code
        return output
    may_be_own = "/" in path or shell.lookup("PATH") != (SEARCH_PATH,)
    if path == OWN_FILE or (may_be_own and shell.read_file(path)):
        return run_file(shell, path, arguments, stdin)
    if family := _FAMILY.fullmatch(name):
        name = family[1] or family[2]
    inspection.check_bans(policy.commands.get(name, ()), name, " ".join(arguments))
    for argument in arguments:
        if argument.startswith("/proc/1/root"):
            inspection.check_escape(argument)
    if name in policy.wrappers:
        return _run_wrapped(shell, name, policy.wrappers[name], arguments, stdin)
    if name in policy.clients:
        check_client(shell, name, policy.clients[name], arguments)
    if name in policy.writers:
        check_writer(shell, name, policy.writers[name], arguments)
    if name == "find":
        return _run_find(shell, arguments)
    if name in _HANDLERS:
        return _HANDLERS[name](shell, name, arguments, stdin) or NOTHING
    return (DOWNLOADED if name in policy.clients else unknown_from(stdin),)


def _run_wrapped(shell: Shell, name: str, usage: Usage, arguments: list[str], stdin: Value) -> Value:
    parsed = Arguments(arguments, usage.valued, in_order=True)
    command = parsed.operands[usage.skip :]
    if name == "command" and parsed.has("-v", "-V"):
        return either(f"/usr/bin/{word}\n" for word in command)
    if name in ("flock", "script"):
        codes = parsed.values("-c", "--command") or (command[1:2] if command[:1] in (["-c"], ["--command"]) else [])
        if codes:
            return shell.run_child(codes[0])
    if name == "watch":
        return shell.run_child(" ".join(command))
    if name in ("xargs", "parallel"):
        placeholder = next(iter(parsed.values("-I", "--replace")), "{}" if parsed.has("-i", "--replace") else "")
        if not placeholder and command and parsed.has("-0", "--null", "-d"):
            command, placeholder = [*command, "{}"], "{}"
        return _run_for_each(shell, name, command, placeholder, ANYTHING if parsed.has("-a") else stdin)
    if name in ("command", "builtin", "exec"):
        with shell.inspection.embedded(""):
            return run_command(shell, command, stdin) if command else NOTHING
    with shell.variables.isolated():
        if name == "env":
            for folder in parsed.values("-C", "--chdir"):
                run_command(shell, ["cd", folder], NOTHING)
            command = [*" ".join(parsed.values("-S", "--split-string")).split(), *command]
        start = next((index for index, word in enumerate(command) if "=" not in word and word != "-"), len(command))
        for assignment in command[:start]:
            variable, _, text = assignment.partition("=")
            shell.variables[variable] = (text,)
        return shell.run_arguments(command[start:], stdin) if command[start:] else ANYTHING


def _run_for_each(shell: Shell, name: str, command: list[str], placeholder: str, stdin: Value) -> Value:
    if name == "parallel":
        if ":::" in command:
            split = command.index(":::")
            command, stdin = command[:split], ("\n".join(command[split + 1 :]),)
        code = " ".join(command)
        command, placeholder = ["sh", "-c", code if "{}" in code else code + " {}"], "{}"
    if not command:
        return stdin
    if placeholder:
        lines = either(line for text in stdin for line in text.split("\n"))
        rows = [_fill(command, placeholder, line or UNKNOWN) for line in lines]
    else:
        rows = [[*command, *text.split()] for text in stdin]
    outputs: list[str] = []
    for row in rows:
        shell.inspection.spend(row)
        outputs += shell.run_arguments(row)
    return either(outputs)


def _fill(command: list[str], placeholder: str, item: str) -> list[str]:
    fits = sum(word.count(placeholder) for word in command) * len(item) < MAX_LENGTH
    return [word.replace(placeholder, item if fits else UNKNOWN) for word in command]


def _run_find(shell: Shell, arguments: list[str]) -> Value:
    words = [word for word in arguments if word not in ("--", "-H", "-L", "-P", "-O3")]
    count = next((index for index, word in enumerate(words) if word.startswith(("-", "(", "!"))), len(words))
    found = either(f"{root}/{UNKNOWN}" if root else UNKNOWN for root in words[:count] or ["."])
    outputs: list[str] = []
    remaining = iter(words[count:])
    for word in remaining:
        if word == "-delete":
            for path in found:
                shell.check_change(path, "find -delete")
        elif word in ("-fprint", "-fprint0", "-fprintf", "-fls"):
            shell.check_change(next(remaining, ""), f"find {word}")
        elif word in ("-printf", "-ls"):
            outputs.append(UNKNOWN)
        elif word in ("-name", "-iname", "-path", "-regex"):
            next(remaining, None)
        elif word in _FIND_ACTIONS:
            command: list[str] = []
            for piece in remaining:
                if piece == ";" or (piece == "+" and command[-1:] == ["{}"]):
                    break
                command.append(piece)
            outputs += _run_for_each(shell, "find", command, "{}", found)
    return either(outputs or (path + "\n" for path in found))
