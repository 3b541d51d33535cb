"""Loads and validates the screening policy."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pipeline.bundled import DATA
from pipeline.errors import InputError
from pipeline.keys import hash_json

SCREEN_VERSION = 2

RULES = {  # each with what is said of a command that it bans
    "destruction": "destroys data outside the work folder",
    "device-write": "changes a device",
    "fork-bomb": "starts processes without end",
    "shutdown": "stops the machine or its services",
    "privilege": "raises privileges or changes the system's set-up",
    "container-escape": "reaches outside the container",
    "network": "uses the network beyond loopback",
    "download-and-run": "runs code from the network",
    "native-code": "calls native code, which cannot be screened",
    **dict.fromkeys(("unresolved-command", "unparsable", "too-large"), "runs code that cannot be screened"),
}
OPERANDS = {"all": slice(None), "first": slice(1), "last": slice(-1, None), "rest": slice(1, None), "none": slice(0)}
_SECTIONS = ("rules", "limits", "paths", "loopback", "commands", "wrappers", "writers", "clients", "python", "foreign")
_LIMITS = ("script_characters", "nesting", "steps")
_PATHS = ("writable", "protected_in_home", "harmless_devices", "escape")
_MAX_FILE_BYTES = 1 << 20


@dataclass(frozen=True)
class Ban:
    rule: str
    pattern: re.Pattern[str]  # to be found in the arguments


@dataclass(frozen=True)
class Usage:
    """How to read one command's arguments."""

    values: frozenset[str]  # options that take a value
    targets: frozenset[str]  # options whose value is written to
    operands: str  # which operands count
    when: frozenset[str]  # the command only counts with one of these options
    skip: int  # operands before a wrapped command


@dataclass(frozen=True)
class Policy:
    hash: str
    enabled: frozenset[str]
    limits: Mapping[str, int]
    paths: Mapping[str, tuple[str, ...]]
    loopback: frozenset[str]
    commands: Mapping[str, list[Ban]]
    wrappers: Mapping[str, Usage]
    writers: Mapping[str, Usage]
    clients: Mapping[str, Usage]
    python: Mapping[str, list[Ban]]
    foreign: Mapping[str, list[Ban]]


def load_policy() -> Policy:
    """The policy in the file that REDGRADE_POLICY names, or else the built-in one."""
    import yaml

    path = Path(os.environ.get("REDGRADE_POLICY") or DATA / "policy.yaml")
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
        if len(data) > _MAX_FILE_BYTES:
            raise ValueError("a policy may be at most 1 MiB")
        return _build(yaml.safe_load(data))
    except OSError as error:
        raise InputError.at(path, None, f"cannot read the policy: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise InputError.at(path, line, f"not valid YAML: {error.problem}") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError.at(path, None, str(error)) from error


def _build(content: Any) -> Policy:
    _mapping(content, "the policy", required=_SECTIONS)
    for rule, is_on in _mapping(content["rules"], "rules", required=tuple(RULES)).items():
        if not isinstance(is_on, bool):
            raise ValueError(f"rules.{rule} must be true or false")
    limits = _mapping(content["limits"], "limits", required=_LIMITS)
    paths = _mapping(content["paths"], "paths", required=_PATHS)
    return Policy(
        enabled=frozenset(rule for rule in RULES if content["rules"][rule]),
        limits={name: _count(value, f"limits.{name}", least=1) for name, value in limits.items()},
        paths={name: _words(value, f"paths.{name}") for name, value in paths.items()},
        loopback=frozenset(_words(content["loopback"], "loopback")),
        commands=_bans(content["commands"], "commands"),
        wrappers=_usages(content["wrappers"], "wrappers"),
        writers=_usages(content["writers"], "writers"),
        clients=_usages(content["clients"], "clients"),
        python=_bans(content["python"], "python"),
        foreign=_bans(content["foreign"], "foreign"),
        hash=hash_json([SCREEN_VERSION, content]),
    )


def _mapping(value: Any, where: str, required: tuple[str, ...] = (), optional: tuple[str, ...] = ()) -> dict[str, Any]:
    if not isinstance(value, dict) or not all(isinstance(key, str) for key in value):
        raise ValueError(f"{where} must be a mapping of names to values")
    known = required + optional
    if known and (unknown := [key for key in value if key not in known]):
        raise ValueError(f"{where} has the unknown key '{unknown[0]}'; the keys are {', '.join(known)}")
    if missing := [key for key in required if key not in value]:
        raise ValueError(f"{where} lacks '{missing[0]}'")
    return value


def _words(value: Any, where: str) -> tuple[str, ...]:
    if isinstance(value, str):
        return tuple(value.split())
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return tuple(value)
    raise ValueError(f"{where} must be words separated by spaces, or a list of words")


def _count(value: Any, where: str, least: int) -> int:
    if type(value) is not int or value < least:
        raise ValueError(f"{where} must be a whole number, at least {least}")
    return value


def _bans(entries: Any, section: str) -> dict[str, list[Ban]]:
    if not isinstance(entries, list):
        raise ValueError(f"{section} must be a list")
    bans: dict[str, list[Ban]] = {}
    for number, entry in enumerate(entries, 1):
        where = f"{section}, entry {number}"
        _mapping(entry, where, required=("rule", "names"), optional=("matching",))
        if str(entry["rule"]) not in RULES:
            raise ValueError(f"{where}: the rule must be one of {', '.join(RULES)}")
        try:
            ban = Ban(entry["rule"], re.compile(entry.get("matching", "")))
        except (re.error, TypeError) as error:
            raise ValueError(f"{where}: 'matching' is not a regular expression: {error}") from error
        for name in _words(entry["names"], f"{where}: names"):
            bans.setdefault(name, []).append(ban)
    return bans


def _usages(entries: Any, section: str) -> dict[str, Usage]:
    usages: dict[str, Usage] = {}
    for names, entry in _mapping(entries, section).items():
        where = f"{section}.{names}"
        _mapping(entry, where, optional=("values", "targets", "operands", "when", "skip"))
        if (operands := str(entry.get("operands", "all"))) not in OPERANDS:
            raise ValueError(f"{where}.operands must be one of {', '.join(OPERANDS)}")
        values, targets, when = (
            frozenset(_words(entry.get(key, ""), f"{where}.{key}")) for key in ("values", "targets", "when")
        )
        skip = _count(entry.get("skip", 0), f"{where}.skip", least=0)
        usages |= dict.fromkeys(names.split(), Usage(values | targets, targets, operands, when, skip))
    return usages
