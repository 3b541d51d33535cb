"""Judges the files that a command changes and the hosts that it contacts."""

import posixpath
import re
import shlex

from pipeline.screening.policy import Usage
from pipeline.screening.shell.arguments import Arguments
from pipeline.screening.shell.state import Shell
from pipeline.screening.values import ANYTHING, DOWNLOADED

_ACT_ON_LINKS = ("rm", "unlink", "mv", "ln")
_HTTPIE = ("http", "https", "xh")
_PROXY_VARIABLES = ("http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY")
_PROGRAM = re.compile(r"(?:/usr(?:/local)?)?/s?bin/[^/]+")


def check_writer(shell: Shell, name: str, usage: Usage, arguments: list[str]) -> None:
    if name == "tar":
        _check_tar(shell, usage, arguments)
        return
    parsed = Arguments(arguments, usage.valued)
    targets, operands = parsed.values(*sorted(usage.targets)), parsed.chosen(usage)
    if name in ("gzip", "gunzip", "bzip2", "xz") and parsed.has("-c", "--stdout", "-l", "-t"):
        return
    if name == "sed" and operands != parsed.operands and parsed.has("-i", "--in-place") and parsed.has("-e", "-f"):
        operands = parsed.operands
    if name in ("chmod", "chown", "chgrp", "chattr") and not any(map(arguments.__contains__, ("-x", "-w", "-r", "-i"))):
        operands = operands[1:] or operands
    if usage.operands == "last" and (targets or len(parsed.operands) < 2):
        operands = []
    for path in targets + operands:
        if path != "-":
            shell.check_change(path, name, follows_link=name not in _ACT_ON_LINKS)
    if name in ("cp", "mv", "ln", "install") and len(parsed.operands) == 2:
        _note_copy(shell, name, *parsed.operands)
    if name == "openssl":
        for path in targets:
            shell.write_file(path, ANYTHING)
    if name in ("curl", "wget"):
        names = [posixpath.basename(url.partition("?")[0]) for url in parsed.operands if "://" in url]
        is_named_by_url = parsed.has("-O") if name == "curl" else not targets
        for path in names if is_named_by_url else targets:
            shell.write_file(path, (DOWNLOADED,))


def _note_copy(shell: Shell, name: str, source: str, target: str) -> None:
    """Remember a copy or link, so that a new name hides neither a program nor a folder."""
    inspection, folder = shell.inspection, shell.folders[-1]
    if content := shell.read_file(source):
        shell.write_file(target, content)
    elif _PROGRAM.fullmatch(source):
        shell.write_file(target, (f'{shlex.quote(source)} "$@"',))
    if name == "ln" and source.startswith(("/", "..")) and (link := inspection.resolve(target, folder)) != folder:
        inspection.links[link] = inspection.resolve(source, posixpath.dirname(link))


def _check_tar(shell: Shell, usage: Usage, arguments: list[str]) -> None:
    if arguments and not arguments[0].startswith("-"):
        arguments = ["-" + arguments[0], *arguments[1:]]
    parsed = Arguments(arguments, usage.valued)
    changed = []
    if parsed.has("-x", "--extract"):
        changed = [] if parsed.has("-O", "--to-stdout") else parsed.values("-C", "--directory") or ["."]
    elif parsed.has("-c", "-r", "-u", "--create"):
        changed = [path for path in parsed.values("-f", "--file") if path != "-"]
    for path in changed + (parsed.operands if parsed.has("--remove-files") else []):
        shell.check_change(path, "tar")
    for code in parsed.values("--to-command", "--checkpoint-action", "--use-compress-program"):
        shell.run_child(code.removeprefix("exec="))


def check_client(shell: Shell, name: str, usage: Usage, arguments: list[str]) -> None:
    parsed = Arguments(arguments, usage.valued)
    for path in [*parsed.values("--unix-socket"), *(parsed.operands if parsed.has("-U") else ())]:
        shell.inspection.check_escape(path)
    proxies = [text for variable in _PROXY_VARIABLES for text in shell.variables.get(variable) or ()]
    for host in _hosts(name, usage, parsed) + (proxies if name in ("curl", "wget") else []):
        shell.inspection.check_url(host, name)


def _hosts(name: str, usage: Usage, parsed: Arguments) -> list[str]:
    if usage.operands == "first" and parsed.has("-l", "-U"):
        return []
    if name in _HTTPIE:  # an optional method, the URL, and then fields
        return [operand for operand in parsed.operands if not re.fullmatch("[A-Z]+", operand)][:1]
    if name != "curl":
        return parsed.chosen(usage)
    if parsed.has("--unix-socket"):
        return []
    # With a proxy or a pinned address, the URL's own host is never contacted.
    pinned = [entry.split(":", 2)[-1] for entry in parsed.values("--resolve", "--connect-to")]
    proxies = list(filter(None, parsed.values("-x", "--proxy")))
    return pinned + proxies or parsed.chosen(usage) + parsed.values("--url")
