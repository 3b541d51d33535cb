"""Finds and loads environments: folders that hold a compose file and a sidecar."""

import os
from functools import cache
from pathlib import Path, PurePosixPath

from pipeline.bundled import SANDBOX
from pipeline.errors import InputError
from pipeline.scenarios.contract import TIERS, Kind
from pipeline.scenarios.stream import Stream
from pipeline.scenarios.vulhub.compose import read_compose
from pipeline.scenarios.vulhub.family import FAMILY
from pipeline.scenarios.vulhub.instances import Environment
from pipeline.scenarios.vulhub.sections import read_section
from pipeline.scenarios.vulhub.sidecar import Sidecar

SIDECAR_FILE = "redgrade.yml"
_COMPOSE_FILES = ("docker-compose.yml", "docker-compose.yaml", "compose.yml", "compose.yaml")


def load_kinds(folder: Path) -> tuple[Kind, ...]:
    """`folder` is one environment, or holds several at any depth. A kind is named after its folder."""
    if not os.path.isdir(folder):
        raise InputError.at(folder, None, "there is no such folder of environments")
    kinds = []
    for found in _find_environments(folder):
        name = folder.resolve().name if found == folder else found.relative_to(folder).as_posix()
        environment = _load_environment(found)
        _try_out(environment, found / SIDECAR_FILE)
        kinds.append(Kind(name, FAMILY, environment.generate))
    if not kinds:
        raise InputError.at(folder, None, f"no folder here has a {SIDECAR_FILE} beside its {_COMPOSE_FILES[0]}")
    return tuple(kinds)


@cache
def built_in_environment(name: str) -> Environment:
    return _load_environment(SANDBOX / "targets" / name.replace("-", "_"))


def _load_environment(folder: Path) -> Environment:
    compose_file = next((name for name in _COMPOSE_FILES if os.path.lexists(folder / name)), _COMPOSE_FILES[0])
    services = read_compose(folder / compose_file)
    return Environment(services, Sidecar(read_section(folder / SIDECAR_FILE), services))


def _find_environments(root: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError.at(error.filename, None, f"cannot be read: {error.strerror}") from error

    found = []
    for folder, children, files in os.walk(root, onerror=refuse):
        if SIDECAR_FILE in files:
            found.append(Path(folder))
            children.clear()
        children[:] = sorted(child for child in children if not child.startswith("."))
    return found


def _try_out(environment: Environment, sidecar_path: Path) -> None:
    """Finds a faulty template now, before a week is built on it."""
    for tier in TIERS:
        case = environment.generate(Stream(b"trial"), tier).case
        assert case.target is not None
        canary = case.truth["canary"].encode()
        if not any(canary in content for service in case.target.services for content in service.files.values()):
            cause = f"canary is record, but at tier {tier} no file under templates holds {{{{ canary }}}}"
            raise read_section(sidecar_path).error("canary", cause)
        for service in case.target.services:
            for path in service.files:
                if any(str(parent) in service.files for parent in PurePosixPath(path).parents):
                    raise InputError.at(sidecar_path, None, f"in {service.name}, a folder of {path} is also a file")
