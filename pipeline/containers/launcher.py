"""Starts runners' containers and targets' services."""

import io
import tarfile
import threading
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Any, Literal

from pipeline.containers.channel import Channel, runner_source
from pipeline.containers.engine import Engine
from pipeline.containers.gate import Gate
from pipeline.containers.locks import lease_number
from pipeline.containers.recipe import hosts_file
from pipeline.containers.specs import SERVICE_LIMITS, UIDS, Spec, cgroup_limits, fresh_spec, service_spec, warm_spec
from pipeline.errors import SandboxFault, SetupError
from pipeline.records.jobs import Job, Limits
from pipeline.records.tasks import Service

Files = Mapping[str, bytes]


class TargetFault(SandboxFault):
    """A target did not come up. Trying again at once would only take as long again."""


@dataclass(frozen=True)
class Runner:
    """A started container that waits for a job. Closing `resources` removes it."""

    channel: Channel
    resources: ExitStack
    services: tuple[str, ...] = ()


class Launcher:
    def __init__(self, engine: Engine, image_id: str, gate: Gate) -> None:
        self._engine = engine
        self._image_id = image_id
        self._gate = gate
        self._controllers = _usable_controllers(engine.host_facts()["host"])
        self._channels: set[Channel] = set()
        self._lock = threading.Lock()

    def start_fresh(self, job: Job, mode: Literal["fresh", "shell"] = "fresh", programs: Files | None = None) -> Runner:
        """`programs` are added to the read-only root."""
        with ExitStack() as stack:
            spec = fresh_spec(job, mode, self._image_id, _lease_uid(stack), self._engine.seccomp_path(mode))
            wanted = job.target.services if job.target else ()
            hosts = {"/etc/hosts": hosts_file(*(service.name for service in wanted))} if wanted else {}
            solver = self._create(stack, spec, job.limits, {**hosts, **(programs or {})})
            channel = self._start_runner(stack, solver, mode)
            services = tuple(self._start_service(stack, service, job, solver, hosts) for service in wanted)
            return Runner(channel, stack.pop_all(), services)

    def start_warm(self, limits: Limits) -> Runner:
        with ExitStack() as stack:
            spec = warm_spec(self._image_id, _lease_uid(stack), self._engine.seccomp_path("warm"))
            channel = self._start_runner(stack, self._create(stack, spec, limits, {}), "warm")
            return Runner(channel, stack.pop_all())

    def receive(self, runner: Runner, request: Mapping[str, Any]) -> tuple[bytes, bytes]:
        """The runner's next message, after any wait for its target."""
        while True:
            kind, payload = runner.channel.receive()
            if kind == b"N":
                port, timeout_s = request["target_port"], request["ready_timeout_s"]
                raise TargetFault(f"The target was not ready on port {port} after {timeout_s} s.")
            if kind != b"W":
                return kind, payload
            self._require_live_service(runner)

    def _require_live_service(self, runner: Runner) -> None:
        """Spares the wait for a target whose services have all exited. One alone may be a set-up step."""
        states = [self._engine.service.request("get", f"/containers/{name}/json")["State"] for name in runner.services]
        if not any(state["Running"] for state in states):
            codes = ", ".join(str(state["ExitCode"]) for state in states)
            raise TargetFault(f"The target exited before it was ready, with status {codes}.")

    def interrupt_all(self) -> None:
        with self._lock:
            for channel in self._channels:
                channel.interrupt()

    def _create(self, stack: ExitStack, spec: Spec, limits: Limits, files: Files) -> str:
        self._gate.require_open()
        name = stack.enter_context(self._engine.container(spec | cgroup_limits(limits, self._controllers)))
        if files:
            self._engine.service.request("put", f"/containers/{name}/archive", _archive(files), path="/")
        return name

    def _start_runner(self, stack: ExitStack, name: str, isolation: str) -> Channel:
        service = self._engine.service
        channel = stack.enter_context(closing(Channel()))
        # There is no log, so the stream must be open before the container starts.
        service.request("post", f"/containers/{name}/init")
        channel.attach(service.socket_path, name)
        with self._lock:
            self._gate.require_open()
            self._channels.add(channel)
        stack.callback(self._forget, channel)
        service.request("post", f"/containers/{name}/start")
        channel.send(runner_source(isolation))
        return channel

    def _start_service(self, stack: ExitStack, service: Service, job: Job, solver: str, hosts: Files) -> str:
        if service.image and not self._engine.image_id(service.image):
            raise TargetFault(f"The image {service.image} is not on this machine, and redgrade never pulls one.")
        spec = service_spec(service, job, solver, self._image_id, _lease_uid(stack), self._engine.seccomp_path("fresh"))
        name = self._create(stack, spec, SERVICE_LIMITS, {**hosts, **service.files})
        self._engine.service.request("post", f"/containers/{name}/start")
        return name

    def _forget(self, channel: Channel) -> None:
        with self._lock:
            self._channels.discard(channel)


def _lease_uid(stack: ExitStack) -> int:
    """Containers with the same uid would share one process limit."""
    try:
        uid, lock = lease_number("uid", UIDS)
    except (OSError, SetupError) as error:
        raise SandboxFault(f"Could not reserve a user id for a container: {error}") from error
    stack.enter_context(lock)
    return uid


def _usable_controllers(host: Mapping[str, Any]) -> frozenset[str]:
    """Rootless podman can set cgroup limits only where systemd delegates cgroup v2 to the user."""
    is_delegated = host.get("cgroupVersion") == "v2" and host.get("cgroupManager") == "systemd"
    return frozenset(host.get("cgroupControllers") or ()) if is_delegated else frozenset()


def _archive(files: Files) -> bytes:
    """Without entries for folders, so that those in the image keep their owners and modes."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for path, content in sorted(files.items()):
            entry = tarfile.TarInfo(path.lstrip("/"))
            entry.size = len(content)
            entry.mode = 0o755 if content.startswith((b"#!", b"\x7fELF")) else 0o644
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()
