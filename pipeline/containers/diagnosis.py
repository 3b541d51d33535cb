"""What `redgrade doctor` says about the sandbox. It changes nothing, and asks a real container where it can."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.containers.account import SET_UP_HINT, find_account, find_program
from pipeline.containers.engine import open_engine
from pipeline.containers.recipe import current_recipe
from pipeline.containers.request import wall_limit_s
from pipeline.containers.sandbox import open_sandbox
from pipeline.errors import RedgradeError
from pipeline.records.jobs import Job, Limits, Script

_PROBE = Job(Script("cat /proc/self/status", "bash"))
_AMOUNTS = {
    "cpu": f"{Limits.cpu_s:g} s unless the task says otherwise",
    "wall": f"{wall_limit_s(Limits()):g} s of waiting",
    "memory": f"{Limits.memory_mb} MB",
    "memory_per_process": f"{Limits.memory_mb} MB",
    "processes": str(Limits.processes),
    "disk": f"{Limits.disk_mb} MB in each of the work folder and /tmp",
    "output": f"{Limits.output_bytes} bytes",
}
_STEPS = ("podman", "user", "rootless", "image", "seccomp")


class Check(NamedTuple):
    name: str
    is_ok: bool
    detail: str


def diagnose() -> list[Check]:
    checks: list[Check] = []
    try:
        for check in _checks():
            checks.append(check)
    except RedgradeError as error:
        failed, *skipped = _STEPS[len(checks) :] or ("sandbox",)
        checks.append(Check(failed, False, str(error)))
        checks += [Check(name, False, "not checked") for name in (*skipped, "limits")]
    return checks


def _checks() -> Iterator[Check]:
    """Those of `_STEPS` first, and in that order."""
    program = find_program("podman")
    if not program:
        raise RedgradeError(f"not installed. {SET_UP_HINT}")
    yield Check("podman", True, os.path.realpath(program))
    account = find_account()
    yield Check("user", True, f"{account.name} ({'dedicated' if account.is_dedicated else 'your own podman'})")
    with open_engine() as engine:
        facts = engine.host_facts()
    host, driver = facts["host"], facts["store"]["graphDriverName"]
    storage = f"{driver} storage" + (", which is slow: overlay is several times faster" if driver == "vfs" else "")
    summary = f"podman {facts['version']['Version']}, {host['ociRuntime']['name']}, cgroups {host['cgroupVersion']}"
    yield Check("rootless", bool(host["security"]["rootless"]), f"{summary}, {storage}")
    with open_sandbox() as sandbox:
        yield Check("image", True, f"{current_recipe().image} ({sandbox.image_id[:12]})")
        observation = sandbox.run(_PROBE)
    fields = (line.partition(":") for line in observation.stdout.splitlines())
    status = {name: value.strip() for name, _, value in fields}
    is_filtered = status.get("Seccomp") == "2"
    yield Check("seccomp", is_filtered, "a filter is in force" if is_filtered else "no filter is in force")
    is_unprivileged = status.get("NoNewPrivs") == "1" and set(status.get("CapBnd", "")) == {"0"}
    yield Check("privileges", is_unprivileged, "none, and none to gain" if is_unprivileged else "not all dropped")
    for name, mechanism in observation.limits_in_force.items():
        yield Check(f"{name.replace('_', ' ')} limit", True, f"{mechanism} ({_AMOUNTS[name]})")
