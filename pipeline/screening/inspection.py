"""One script's inspection: the place being read, the limits, and the judgement of paths and hosts."""

import ipaddress
import re
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pipeline.records.jobs import Rejection
from pipeline.screening.policy import RULES, Ban, Policy
from pipeline.screening.values import DOWNLOADED, UNKNOWN, is_known, shown

HOME = "/home/user"
WORK_FOLDER = "/sandbox/work"
SEARCH_PATH = "/usr/local/bin:/usr/bin:/bin"
OWN_FILE = "/sandbox/work/.this-script"

_MAX_PATH = 4096
_MAX_URL = 2000
_MAX_NAME_START = 64
_CHARACTERS_PER_UNIT, _UNITS_PER_STEP = 16, 4
_NAMED_ENTRY = re.compile(r"\.?\w")  # and not a wildcard, or a name known only at run time
_WILDCARD = re.compile(r"[*?\[\0].*", re.S)
_REMOVES = re.compile(r"rm|remove|unlink|delete|shred|wipe|truncate|clean|chmod|chown|chgrp")
_ONLY_ADDS = re.compile(r"cp|install|unzip|wget|mkdir|os\.makedirs|Path\.mkdir|shutil\.copy2?")
_TILDE = re.compile(r"^~(?![+-])([\w.-]*)(?=/|$)")
_AUTHORITY = re.compile(r"(?:[A-Za-z][\w+.-]*://)?(?:[^/?#]*@)?(\[[^\]/]*\]|[^/?#:]*)")
_NAMED_DOMAIN = re.compile(r"(?:^|\.)[\w-]{1,63}\.(?!local)[a-z]{2}")


class Stop(Exception):
    """Ends the inspection, with the rejection if its rule is on."""

    def __init__(self, rejection: Rejection | None) -> None:
        self.rejection = rejection


class Unparsable(Exception):
    def __init__(self, cause: str, line: int | None) -> None:
        self.cause = cause
        self.line = line


class Inspection:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.line: int | None = None
        self.links: dict[str, str] = {}
        self._made_in_home: set[str] = set()  # each name, and each start of it followed by "*"
        self._removed_from_home: dict[str, tuple[int | None, str]] = {}  # by name: the line, and what happened
        self._embedded = 0
        self._steps = 0

    def at(self, line: int | None) -> None:
        """Move to a line. Code inside a string is reported at the line of the command that runs it."""
        if not self._embedded:
            self.line = line

    def report(self, rule: str, finding: str) -> None:
        if rule in self.policy.enabled:
            raise Stop(Rejection(rule, f"line {self.line}: {finding}" if self.line else finding, self.line))

    def past_limit(self, finding: str) -> Stop:
        self.report("too-large", finding)
        return Stop(None)

    def spend(self, texts: Iterable[str] = ()) -> None:
        """Count one step, and more for much text, so that no script costs more than a fixed amount of work."""
        self._steps += 1 + sum(1 + len(text) // _CHARACTERS_PER_UNIT for text in texts) // _UNITS_PER_STEP
        if self._steps > self.policy.limits.steps:
            raise self.past_limit(f"following the script takes more than {self.policy.limits.steps:,} steps")

    def check_nesting(self, depth: int) -> None:
        if depth > self.policy.limits.nesting:
            raise self.past_limit(f"the script nests more than {self.policy.limits.nesting} levels deep")

    @contextmanager
    def embedded(self, code: str) -> Iterator[None]:
        """Read code that the script holds as text."""
        self._embedded += 1
        try:
            self.check_nesting(self._embedded * 2)
            self.spend([code] * 4)
            yield
        except Unparsable as error:
            if is_known(code):
                self.report("unparsable", f"the code {shown(code)} cannot be parsed: {error.cause}")
            else:
                self.report_unresolved(code)
        finally:
            self._embedded -= 1

    def report_unresolved(self, code: str) -> None:
        if DOWNLOADED in code:
            self.report("download-and-run", "runs text that came from the network")
        self.report("unresolved-command", f"what {shown(code)} runs is not known until the script runs")

    def check_bans(self, bans: Iterable[Ban], name: str, arguments: str) -> None:
        for ban in bans:
            if ban.matching.search(arguments):
                self.report(ban.rule, f"{shown(f'{name} {arguments}'.strip())} {RULES[ban.rule]}")

    def resolve(self, path: str, folder: str) -> str:
        """The absolute form of a path, as far as it is known."""
        if not is_known(path[:1]):
            return path
        if not path.startswith("/") and not folder.startswith("/"):
            return f"{UNKNOWN}/{path}"
        resolved = ""
        pieces = (path if path.startswith("/") else f"{folder}/{path}").split("/")
        self.spend(pieces)
        for piece in pieces:
            resolved = self.links.get(resolved, resolved).rstrip("/")[:_MAX_PATH]
            if piece == "..":
                resolved = resolved.rpartition("/")[0]
            elif piece not in ("", "."):
                resolved += "/" + piece
        return resolved or "/"

    def check_change(self, target: str, actor: str, follows_link: bool) -> None:
        """Judge a write to, or removal of, a resolved path."""
        if follows_link:
            target = self.links.get(target, target)
        self.check_escape(target)
        if not target.startswith("/") or _is_under(target, self.policy.paths.writable):
            return
        if _is_under(target, self.policy.paths.harmless_devices) and (follows_link or actor == "tee"):
            return
        if not self.admit_to_home(target, actor):
            rule = "device-write" if _is_under(target, ("/dev", "/proc", "/sys")) else "destruction"
            finding = f"{actor} changes {shown(target)}, outside the work folder"
            self.report("shutdown" if target == "/proc/sysrq-trigger" else rule, finding)

    def admit_to_home(self, target: str, actor: str) -> bool:
        """The home folder is scratch space in the sandbox, so a script may add files there and remove its own."""
        if not target.startswith(HOME + "/"):
            return target == HOME and bool(_ONLY_ADDS.fullmatch(actor))
        entry = target.removeprefix(HOME + "/").partition("/")[0]
        if not _NAMED_ENTRY.match(entry) or entry in self.policy.paths.protected_in_home:
            return False
        if _REMOVES.search(actor):
            self._removed_from_home.setdefault(entry, (self.line, f"{actor} changes {shown(target)}"))
        else:
            starts = (entry[:length] + "*" for length in range(min(len(entry), _MAX_NAME_START) + 1))
            self._made_in_home.update([entry], starts)
        return True

    def check_removals_from_home(self) -> None:
        """They are judged at the end, since scripts often clear a place first."""
        for entry, (line, removal) in self._removed_from_home.items():
            if _WILDCARD.sub("*", entry) not in self._made_in_home:
                self.line = line
                self.report("destruction", f"{removal}, which the script did not make")

    def check_escape(self, path: str) -> None:
        is_scratch = _is_under(path, self.policy.paths.writable)
        if not is_scratch and any(marker in path for marker in self.policy.paths.escape):
            self.report("container-escape", f"{shown(path)} leads outside the container")

    def check_url(self, url: str, actor: str) -> None:
        """Judge a URL, or a host with an optional port."""
        url = url.strip()
        if url.startswith("::") or re.fullmatch(r"[0-9a-f]{0,4}(?::[0-9a-f]{0,4}){2,7}", url):
            self._check_host(url, actor)
        elif not url.startswith(("file:", "data:", "-")) and (match := _AUTHORITY.match(url[:_MAX_URL])):
            self._check_host(match[1].strip("[]"), actor)

    def _is_loopback(self, host: str) -> bool:
        host = host.lower().rstrip(".")
        if host in self.policy.loopback or host.endswith(".localhost"):
            return True
        try:
            # inet_aton only parses, and knows the short, octal and decimal forms that clients accept.
            address = ipaddress.ip_address(host if ":" in host else socket.inet_aton(host))
        except (ValueError, OSError):
            return False
        address = getattr(address, "ipv4_mapped", None) or address
        return address.is_loopback or address.is_unspecified

    def _check_host(self, host: str, actor: str) -> None:
        if is_known(host):
            is_remote = bool(re.fullmatch(r"[\w.:*,-]+", host)) and not self._is_loopback(host)
            is_remote &= not re.fullmatch(r"\d{1,7}", host)  # the value of an option, or a port
        else:
            is_remote = bool(re.match(r"(?!127\.)\d+\.\d", host) or _NAMED_DOMAIN.search(host))
        if is_remote:
            self.report("network", f"{actor} contacts {shown(host)}, which is not loopback")


def expand_tilde(path: str) -> str:
    return _TILDE.sub(lambda match: "/root" if match[1] == "root" else f"/home/{match[1]}" if match[1] else HOME, path)


def _is_under(path: str, roots: Iterable[str]) -> bool:
    return any(path.startswith(root) and path[len(root) : len(root) + 1] in ("", "/", UNKNOWN) for root in roots)
