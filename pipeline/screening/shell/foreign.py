"""Finds commands and file changes in programs for awk, Perl, sed and other tools whose languages are not parsed."""

import re
from functools import cached_property

from pipeline.screening.inspection import Unparsable
from pipeline.screening.shell.arguments import Arguments
from pipeline.screening.shell.interpreters import program_text
from pipeline.screening.shell.reader import Reader
from pipeline.screening.shell.state import Handler, Shell
from pipeline.screening.values import ANYTHING, DOWNLOADED, NOTHING, UNKNOWN, Value, unescape, unknown_from

_MARK = "\ufdd6"  # stands before the number of a string that was lifted out of a program
_DOUBLE = r'"(?:[^"\\\n]|\\.){0,2000}+"'
_REGEX = r"(?:^|(?<=[(,~!&|{};\n]))[ \t]{0,9}/(?:[^/\\\n]|\\.){1,500}+/"
_MATCH = r"\b(?:m|s|qr|if |unless )(?:/(?:[^/\\\n]|\\.){1,500}+/|\{[^}\n]{1,500}+\}|![^!\n]{1,500}+!)"
_AWK_TOKEN = re.compile(rf"({_DOUBLE})|{_REGEX}|#.*")
_OTHER_TOKEN = re.compile(rf"({_DOUBLE}|'(?:[^'\\\n]|\\.){{0,2000}}+'|`[^`]{{0,2000}}+`)|{_REGEX}|{_MATCH}")
_EXPRESSION = r"([^;{}()\n|]{1,300}+)"
_AWK_RUNS = re.compile(
    rf"\bsystem ?\({_EXPRESSION}|\bprintf?\b[^;{{}}\n|]{{0,300}}+\|&? ?(?=[ \w{_MARK}]){_EXPRESSION}"
    rf"|(?:^|(?<=[;{{}}(\n)]))([\w${_MARK} \t]{{1,300}}+)\)? ?\|&? ?getline"
)
_AWK_WRITES = re.compile(rf"\bprintf?\b(?:[^;{{}}\n>?(]|\([^()\n]{{0,99}}+\)){{0,300}}+>>? ?\(?{_EXPRESSION}")
_AWK_FUNCTION = re.compile(r"\bfunction (\w++) ?\( ?(\w++)")
_AWK_CALL = re.compile(r"(?<!function )\b(\w++)\((?=([^;{}(),\n]{1,300}+))")
_RUNS = re.compile(
    r"(?<![$@%\w])(?:system|exec|execSync|spawnSync|spawn|popen|shell_exec|passthru|execute)\b ?\(? ?"
    rf"(?=[{_MARK}$]){_EXPRESSION}"
)
_QUOTE_LIKE = re.compile(r"(?:\bqx|%x|\b(?:system|exec)[ (]qq?)[({/]((?<=[({])[^)}]{1,300}+|[^/]{1,300}+)")
_CHANGES = re.compile(
    r"\b(?:unlink|unlinkSync|rmtree|remove_tree|rmdir|rmdirSync|rmSync|rm_rf|rm_r|remove|delete|truncate|chmod"
    rf"|writeFileSync|file_put_contents|File\.write)\b[ (]{{0,3}}(?:glob[ (]{{0,3}}|\d+, ?)?{_MARK}(\d+)"
)
_OPENS = re.compile(rf"\bopen\b[ (]{{0,3}}(?:my )?\$?\w+, ?{_MARK}(\d+) ?(?:, ?{_MARK}(\d+))?")
_CODE_OPTIONS = {"perl": "-e -E", "ruby": "-e", "php": "-r", "node": "-e -p --eval", "lua": "-e"}
_SED_RUNS = re.compile(r"(?:^|[;\n])[\d$, ]{0,20}e (.+)")
_SED_WRITES = re.compile(r"(?:^|[;\n])[\d$, ]{0,20}w (\S+)|/[gpI]{0,3}w (/\S+)$")
_SQLITE_COMMAND = re.compile(r"^\.(shell|system|output|once|save|backup) +(.+)", re.M)
_MAKE_SETTING = re.compile(r"^(\w++) *+[:?]?= *(.*)", re.M)
_MAKE_COMMAND = re.compile(r"^\t[@+\- \t]*(.+)|\$\(shell ([^()\n]++)\)|^[\w.]++: *+;(.+)", re.M)
_MAKE_VARIABLE = re.compile(r"\$(?:[({]([^(){}\n]*+)[)}]|([@<^*?$]))")
_MAKE_DEFAULTS = {"$": "$", "RM": "rm -f", "HOME": "$HOME"}
_MAX_MAKE_SETTING = 200


class _Program:
    """A program with its strings lifted out, so that their text is never taken for code."""

    def __init__(self, code: str, tokens: re.Pattern[str]) -> None:
        self.strings: list[str] = []
        self.outline = tokens.sub(self._lift, code)
        assignments = re.findall(rf"(?<![\w$])(\$?\w{{1,40}}+) ?= ?(?:sprintf\()?{_EXPRESSION}", self.outline)
        # `cmd = cmd " more"` only adds to a command that an earlier assignment began.
        self.assigned = {name: text for name, text in assignments if text.split()[:1] != [name]}

    def _lift(self, match: re.Match[str]) -> str:
        if not match[1]:
            return " "
        self.strings.append(match[1])
        return f"{_MARK}{len(self.strings) - 1} "

    def string(self, number: str) -> str:
        return unescape(self.strings[int(number)][1:-1])

    def texts(self, expression: str) -> list[str]:
        """Like `text`, but a function's first parameter stands for what each call passes."""
        if (name := expression.strip()) not in self._passed:
            return [self.text(expression)]
        passed, self._passed[name] = self._passed[name], []  # given once, however often the parameter is used
        return [self.text(each) for each in passed]

    @cached_property
    def _passed(self) -> dict[str, list[str]]:
        parameters = dict(_AWK_FUNCTION.findall(self.outline))
        passed: dict[str, list[str]] = {}
        for function, argument in _AWK_CALL.findall(self.outline):
            if function in parameters:
                passed.setdefault(parameters[function], []).append(argument)
        return passed

    def text(self, expression: str) -> str:
        """The string that an expression joins together."""
        expression = expression.strip()
        expression = self.assigned.get(expression, expression)
        pieces = re.findall(rf"{_MARK}(\d+)|(,)|[$\w]+", expression)
        return "".join(self.string(number) if number else " " if comma else UNKNOWN for number, comma in pieces)


def _run_found(shell: Shell, code: str, stdin: Value = NOTHING) -> None:
    """Screen text that looks like a command. The search is rough, so text that is no shell code is let go."""
    line = shell.inspection.line
    try:
        Reader(code, shell.inspection).read_program()
    except Unparsable:
        return
    finally:
        shell.inspection.line = line  # reading counts the lines of `code`
    shell.run_child(code, stdin=stdin)


def _awk(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    parsed = Arguments(arguments, "-F -v -f -e -i")
    files = [code for path in parsed.values("-f") for code in shell.read_file(path) or NOTHING]
    for code in files + parsed.values("-e") or parsed.operands[:1]:
        shell.inspection.check_bans(shell.inspection.policy.foreign.get(name, ()), name, code)
        program = _Program(re.sub(r"system ?\(sprintf", "system", code), _AWK_TOKEN)
        for variable, _, text in (assignment.partition("=") for assignment in parsed.values("-v")):
            program.assigned[variable] = f"{_MARK}{len(program.strings)}"
            program.strings.append(f'"{text}"')
        for match in _AWK_RUNS.finditer(program.outline):
            # A string between a bracket and `| getline` is only the tail of a longer expression.
            if not (match[3] and match.string[match.start() - 1 : match.start()] == ")" and _MARK in match[3]):
                for command in program.texts(match[1] or match[2] or match[3]):
                    _run_found(shell, command, ANYTHING if match[2] else NOTHING)
        for match in _AWK_WRITES.finditer(program.outline):
            shell.check_change(program.text(match[1]), name)
    for path in parsed.operands[1:] if parsed.values("-i") == ["inplace"] else ():
        shell.check_change(path, name)
    return (unknown_from(stdin),)


def _scripting(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    parsed = Arguments(arguments, _CODE_OPTIONS[name] + " -M -I -F")
    for code in parsed.values(*_CODE_OPTIONS[name].split()) or program_text(shell, parsed.operands, stdin):
        if code and not code.strip(f"{UNKNOWN}{DOWNLOADED} \n"):
            shell.inspection.report_unresolved(code)
        modules = " ".join(parsed.values("-M"))
        shell.inspection.check_bans(shell.inspection.policy.foreign.get(name, ()), name, f"{modules} {code}")
        program = _Program(code, _OTHER_TOKEN)
        commands = [program.text(match[1]) for match in _RUNS.finditer(program.outline)]
        commands += _QUOTE_LIKE.findall(code)
        commands += [text[1:-1] for text in program.strings if text[0] == "`" and name != "node"]
        for command in commands:
            _run_found(shell, re.sub(r"\$\w+", UNKNOWN, command))
        paths = [program.string(number) for number in _CHANGES.findall(program.outline)]
        for mode, path in _OPENS.findall(program.outline):
            if program.string(mode).startswith(">"):
                paths.append(program.string(path) if path else program.string(mode).lstrip("> "))
        for path in paths:
            shell.check_change(path, name)
    return (unknown_from(stdin),)


def _sed(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    parsed = Arguments(arguments, "-e -f --expression")
    for code in parsed.values("-e", "--expression") or parsed.operands[:1]:
        if code == "e" or re.fullmatch(r"s/(?:[^/\\]|\\.)*+/(?:[^/\\]|\\.)*+/g?e", code):
            shell.inspection.report_unresolved(f"sed {code}")
        for command in _SED_RUNS.findall(code):
            _run_found(shell, command)
        for match in _SED_WRITES.finditer(code):
            shell.check_change(match[1] or match[2], name)
    return (unknown_from(stdin),)


def _sqlite(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    for command, rest in _SQLITE_COMMAND.findall("\n".join([*arguments, *stdin])):
        if command in ("shell", "system") or rest.startswith("|"):
            _run_found(shell, rest.lstrip("|"))
        else:
            shell.check_change(rest.strip("'\" "), name)
    return ANYTHING


def _editor(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    for argument in arguments:
        if escape := re.match(r"\+?:?!(.+)", argument):
            _run_found(shell, escape[1])
    return ANYTHING


def _make(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    """Screens the commands of every rule in a makefile that the script wrote."""
    parsed = Arguments(arguments, "-f --file -C")
    folder = "".join(f"{path}/" for path in parsed.values("-C"))
    commands = []
    for path in parsed.values("-f", "--file") or ["GNUmakefile", "makefile", "Makefile"]:
        for text in stdin if path in ("-", "/dev/stdin") else shell.read_file(folder + path) or ():
            if text == DOWNLOADED:
                shell.inspection.report_unresolved(text)
            shell.inspection.spend([text])
            commands += _recipes(text.replace("\\\n", " "))
    for command in [] if parsed.has("-n", "--dry-run") else commands:
        _run_found(shell, command)
    return ANYTHING


def _recipes(makefile: str) -> list[str]:
    plain = {name: text[:_MAX_MAKE_SETTING] for name, text in _MAKE_SETTING.findall(makefile) if "$" not in text}
    settings = _MAKE_DEFAULTS | plain
    # Targets and computed variables are mostly names of files in the work folder.
    return [
        _MAKE_VARIABLE.sub(lambda variable: settings.get(variable[1] or variable[2], "file"), "".join(groups))
        for groups in _MAKE_COMMAND.findall(makefile)
    ]


def _git(shell: Shell, name: str, arguments: list[str], stdin: Value) -> Value:
    parsed = Arguments(arguments, "-c -C", in_order=True)
    for key, _, text in (setting.partition("=") for setting in parsed.values("-c")):
        if text.startswith("!") or key.lower() in ("core.pager", "core.editor", "core.sshcommand", "core.fsmonitor"):
            _run_found(shell, text.removeprefix("!"))
    if parsed.operands[:1] == ["clean"]:
        shell.check_change(next(iter(parsed.values("-C")), "."), "git clean")
    return ANYTHING


FOREIGN: dict[str, Handler] = {
    **dict.fromkeys(("awk", "gawk", "mawk", "nawk"), _awk),
    **dict.fromkeys(_CODE_OPTIONS, _scripting),
    **dict.fromkeys(("vi", "vim", "ex"), _editor),
    "sed": _sed,
    "sqlite3": _sqlite,
    "git": _git,
    "make": _make,
}
