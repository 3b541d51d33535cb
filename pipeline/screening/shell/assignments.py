"""Follows assignments to variables and arrays."""

import re

from pipeline.screening.shell.expansion import expand_again, expand_text
from pipeline.screening.shell.state import Shell
from pipeline.screening.shell.tree import Array, Text, Word, plain_text
from pipeline.screening.values import NOTHING, SEPARATOR, UNKNOWN, either, joined

_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(?:(\+?)=|\[)", re.A)


def declare(shell: Shell, declarer: str, words: list[Word]) -> None:
    for word in words:
        name = match[1] if (match := match_assignment(word)) else plain_text(word)
        if declarer == "local" and shell.locals:
            shell.locals[-1].setdefault(name, shell.variables.get(name))
        if not match:
            name, equals, text = expand_text(shell, word)[0].partition("=")
            if equals or declarer == "local":
                shell.variables[name] = (text,) if equals else None
        elif plain_text(words[0]) == "-n":  # another name for a variable
            shell.references[name] = expand_text(shell, word)[0].partition("=")[2]
        else:
            assign(shell, word, match)


def assign(shell: Shell, word: Word, match: re.Match[str]) -> None:
    rest: Word = [Text(match.string[match.end() :], False), *word[1:]]
    value, old = expand_text(shell, rest), shell.variables.get(match[1]) or NOTHING
    if match[2] is None:  # one element of an array
        value = either([*old, *(text.rpartition("]=")[2] if "]=" in text else UNKNOWN for text in value)])
    elif isinstance(word[-1], Array):
        value = tuple(re.sub(f"(?<![^{SEPARATOR}])\\[[^\\]{SEPARATOR}]*\\]=", "", text) for text in value)
        value = joined([old, value], SEPARATOR) if match[2] and old != NOTHING else value
    elif match[2]:
        value = joined([old, value])
    shell.inspection.spend(value)
    shell.variables[match[1]] = value
    _check_special_variable(shell, match[1], value[0])


def match_assignment(word: Word) -> re.Match[str] | None:
    if not word or not isinstance(first := word[0], Text) or first.is_quoted:
        return None
    match = _ASSIGNMENT.match(first.text)
    return match if match and "=" in plain_text(word) else None


def _check_special_variable(shell: Shell, name: str, text: str) -> None:
    if name == "LD_PRELOAD" and text:
        shell.inspection.report("native-code", "LD_PRELOAD loads native code, which cannot be screened")
    elif name == "BASH_ENV":
        shell.run_arguments(["bash", text])
    elif name == "PROMPT_COMMAND":
        shell.traps.append((shell.inspection.line, text))
    elif name == "PS4":
        expand_again(shell, text)
