"""Judges one call in a Python script: the commands it runs, the files it changes and the hosts it contacts."""

import re
import stat
from dataclasses import dataclass

from pipeline.screening.python.texts import REFERENCE, as_text, function_result, items, method_result
from pipeline.screening.shell.state import Shell
from pipeline.screening.values import DOWNLOADED, NOTHING, SEPARATOR, UNKNOWN, unknown_from

_CHANGES_FIRST = re.compile(
    r"os\.(?:remove|unlink|rmdir|removedirs|truncate|chmod|chown|mkdir|makedirs|mkfifo|renames?|replace)"
    r"|shutil\.(?:rmtree|chown|move)"
)
_CHANGES_SECOND = re.compile(
    r"os\.(?:renames?|replace|link|symlink)|shutil\.(?:move|copy|copy2|copyfile|copytree|unpack_archive)"
    r"|urllib\.request\.urlretrieve"
)
_PATH_CHANGES = ("unlink", "rmdir", "write_text", "write_bytes", "touch", "chmod", "mkdir", "rename", "symlink_to")
_OPENERS = ("open", "io.open", "io.FileIO", "codecs.open", "gzip.open", "bz2.open", "lzma.open", "tarfile.open")
_SHELL_RUNNERS = re.compile(r"os\.(?:system|popen)|subprocess\.get(?:status)?output|asyncio\.create_subprocess_shell")
_RUNNERS = re.compile(r"subprocess\.(?:run|call|check_call|check_output|Popen)")
_EXECS = re.compile(r"os\.(exec|spawn|posix_spawn)([lv]?)p?e?")
_HTTP = re.compile(
    r"(?:requests|httpx|aiohttp|urllib3)\.(?:[\w.]+\(\)\.)?(?:get|post|put|patch|delete|head|options|request|stream)"
    r"|urllib\.request\.(?:urlopen|urlretrieve|build_opener\(\)\.open)"
)
_TAKES_HOST = re.compile(
    r"http\.client\.HTTPS?Connection|socket\.(?:create_connection|gethostbyname(?:_ex)?|getaddrinfo)|ftplib\.FTP\w*"
    r"|smtplib\.SMTP\w*|telnetlib\.Telnet|asyncio\.open_connection|xmlrpc\.client\.ServerProxy"
    r"|ssl\.get_server_certificate|(?:socket|ssl)\..*\.connect(?:_ex)?"
)
_MAX_CALLED_NAME, _MAX_DOTS = 200, 8
_FILE = REFERENCE + "file:"  # an open file, followed by its path


@dataclass
class Call:
    arguments: list[str]
    keywords: dict[str, str]

    def argument(self, position: int, *names: str, default: str = "") -> str:
        if position < len(self.arguments):
            return self.arguments[position]
        return next((self.keywords[name] for name in names if name in self.keywords), default)


def call_function(shell: Shell, name: str, call: Call) -> str:
    """Judge a call of a built-in or imported function, and return what is known of its result."""
    if name.startswith("file:"):
        path, _, method = name.removeprefix("file:").rpartition(".")
        if method == "write":
            shell.write_file(path, (as_text(call.argument(0)),), appends=True)
        return (shell.read_file(path) or [UNKNOWN])[0] if method == "read" else UNKNOWN
    if re.fullmatch(r"pathlib\.(?:Posix)?Path\.\w+", name) and call.arguments:
        return call_method(shell, call.arguments[0], name.rpartition(".")[2], Call(call.arguments[1:], call.keywords))
    check_name(shell, name, " ".join(call.arguments))
    changed = [call.argument(0, "path", "name", "src")] if _CHANGES_FIRST.fullmatch(name) else []
    changed += [call.argument(1, "dst", "filename")] if _CHANGES_SECOND.fullmatch(name) else []
    for path in changed:
        shell.check_change(UNKNOWN if path.startswith(REFERENCE) else path, name)
    if name in ("os.chmod", "os.fchmod"):
        _check_mode(shell, call.argument(1, "mode"))
    if name in _OPENERS:
        return _open(shell, as_text(call.argument(0, "file", "filename")), call.argument(1, "mode"))
    if name == "os.open" and re.search("WRONLY|RDWR|TRUNC|CREAT", call.argument(1, "flags")):
        shell.check_change(as_text(call.argument(0, "path")), name)
    if name in ("fileinput.input", "fileinput.FileInput") and call.keywords.get("inplace") == "True":
        for path in items(as_text(call.argument(0, "files"))):
            shell.check_change(path, name)
    if name == "os.chdir":
        path = as_text(call.argument(0, "path"))
        shell.variables["PWD"] = tuple(shell.inspection.resolve(path, folder) for folder in shell.folders)
    if name in ("os.getcwd", "pathlib.Path.cwd"):
        return shell.folders[-1]
    _check_process(shell, name, call)
    if _check_network(shell, name, call):
        return f"{REFERENCE}{name}(){DOWNLOADED}"
    result = function_result(name, call.arguments or [call.keywords[key] for key in ("url",) if key in call.keywords])
    if result is not None:
        return result
    if DOWNLOADED in name or any(DOWNLOADED in text for text in call.arguments):
        return DOWNLOADED
    return f"{REFERENCE}{name}()" if "." in name and len(name) < _MAX_CALLED_NAME else UNKNOWN


def call_method(shell: Shell, receiver: str, method: str, call: Call) -> str:
    """Judge a method of a string or path, or of an object that is not known."""
    if method in _PATH_CHANGES:
        shell.check_change(receiver, f"Path.{method}")
    if method in ("rename", "replace", "extractall") and len(call.arguments) == 1 and not call.keywords:
        for path in (receiver, as_text(call.arguments[0])):
            shell.check_change(path, f"Path.{method}")
    if method == "chmod":
        _check_mode(shell, call.argument(0, "mode"))
    if method in ("write_text", "write_bytes"):
        shell.write_file(receiver, (as_text(call.argument(0)),))
    if method == "open":
        return _open(shell, receiver, call.argument(0, "mode"))
    if method in ("connect", "connect_ex") and SEPARATOR in call.argument(0):
        shell.inspection.check_url(as_text(items(call.argument(0))[0]), method)
    return method_result(receiver, method, call.arguments, call.keywords)


def check_name(shell: Shell, name: str, arguments: str) -> None:
    """Apply the policy's bans to a dotted name and to each module that holds it."""
    pieces = name.replace("()", "").split(".", _MAX_DOTS)
    for length in range(1, len(pieces) + 1):
        shell.inspection.check_bans(shell.inspection.policy.python.get(".".join(pieces[:length]), ()), name, arguments)


def _check_mode(shell: Shell, mode: str) -> None:
    is_number = re.fullmatch(r"[0-9]{1,9}", mode)
    if re.search("S_IS[UG]ID", mode) or (is_number and int(mode) & (stat.S_ISUID | stat.S_ISGID)):
        shell.inspection.report("privilege", "chmod sets the setuid or setgid bit")


def _open(shell: Shell, path: str, mode: str) -> str:
    if re.fullmatch(r"[rbt]*[wax+][\w+:|]*", mode):
        shell.check_change(path, "open")
        if "w" in mode:
            shell.write_file(path, NOTHING)
    return _FILE + path


def _check_process(shell: Shell, name: str, call: Call) -> None:
    command = as_text(call.argument(0, "args", "cmd", "command"))
    asks_for_shell = call.keywords.get("shell", "0") not in ("0", "False")
    if _SHELL_RUNNERS.fullmatch(name) or (_RUNNERS.fullmatch(name) and asks_for_shell):
        words = ["sh", "-c", items(command)[0]]
    elif _RUNNERS.fullmatch(name):
        words = items(command)
        words[0] = call.keywords.get("executable", words[0])
    elif name == "asyncio.create_subprocess_exec":
        words = call.arguments
    elif match := _EXECS.fullmatch(name):
        path, *rest = call.arguments[match[1] == "spawn" :] or [UNKNOWN]
        words = [path, *(rest if match[2] == "l" else items(rest[0]) if rest else [])[1:]]
    else:
        return
    with shell.variables.isolated():
        if "cwd" in call.keywords:
            call_function(shell, "os.chdir", Call([call.keywords["cwd"]], {}))
        stdin = as_text(call.keywords.get("input", unknown_from(call.keywords.values()) * ("stdin" in call.keywords)))
        shell.run_arguments([as_text(word.removesuffix(SEPARATOR)) for word in words], (stdin,))


def _check_network(shell: Shell, name: str, call: Call) -> bool:
    """Whether the call reads from the network."""
    name = name.replace(DOWNLOADED, "")
    if _HTTP.fullmatch(name):
        address = call.argument(name.endswith((".request", ".stream")), "url")
        address = address if "://" in address else UNKNOWN  # a path under the client's base URL
        if name.endswith("urlretrieve"):
            shell.write_file(call.argument(1, "filename"), (DOWNLOADED,))
    elif _TAKES_HOST.fullmatch(name):
        address = call.argument(0, "host", "address")
    elif name.startswith("socket.") and name.endswith(".sendto") and call.arguments:
        address = call.arguments[-1]
    else:
        return name.startswith("socket.") and name.endswith(".recv")
    host = as_text(items(address)[0])
    if host.startswith("/"):
        shell.inspection.check_escape(host)
    shell.inspection.check_url(host, name)
    return not _TAKES_HOST.fullmatch(name) or name.startswith("http.")
