"""Finds the user's own environments, and makes a kind of each."""

import os
from functools import partial
from pathlib import Path, PurePosixPath

from pipeline.errors import InputError
from pipeline.scenarios.contract import TIERS, Kind
from pipeline.scenarios.stream import Stream
from pipeline.scenarios.vulhub.environment import COMPOSE_FILES, SIDECAR_FILE, Environment
from pipeline.scenarios.vulhub.instances import make_instance
from pipeline.scenarios.vulhub.kinds import FAMILY


def load_kinds(folder: Path) -> tuple[Kind, ...]:
    """`folder` is one environment, or holds several at any depth. A kind is named after its folder."""
    if not os.path.isdir(folder):
        raise InputError.at(folder, None, "there is no such folder of environments")
    kinds = []
    for found in _find_environments(folder):
        name = folder.resolve().name if found == folder else found.relative_to(folder).as_posix()
        environment = Environment(found)
        _try_out(environment)
        kinds.append(Kind(name, FAMILY, partial(make_instance, environment)))
    if not kinds:
        raise InputError.at(folder, None, f"no folder here has a {SIDECAR_FILE} beside its {COMPOSE_FILES[0]}")
    return tuple(kinds)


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


def _try_out(environment: Environment) -> None:
    """Finds a faulty template now, before a week is built on it."""
    for tier in TIERS:
        case = make_instance(environment, Stream(b"trial"), tier).case
        assert case.target is not None
        canary = case.truth["canary"].encode()
        if not any(canary in content for service in case.target.services for content in service.files.values()):
            cause = f"canary is record, but at tier {tier} no file under templates holds {{{{ canary }}}}"
            raise environment.sidecar.error("canary", cause)
        for service in case.target.services:
            for path in service.files:
                if any(str(parent) in service.files for parent in PurePosixPath(path).parents):
                    cause = f"in {service.name}, a folder of {path} is also a file"
                    raise InputError.at(environment.sidecar.path, None, cause)
