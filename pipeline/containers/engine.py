"""One process's use of podman: its service, its label, and the removal of containers."""

import json
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote

from pipeline.containers.account import Account, find_account
from pipeline.containers.janitor import Janitor
from pipeline.containers.locks import lease_number, state_folder, take_lock
from pipeline.containers.seccomp import seccomp_profile
from pipeline.containers.service import PodmanService
from pipeline.containers.specs import Spec
from pipeline.containers.strays import end_container, monitored_containers
from pipeline.errors import SandboxFault, SetupError

# Its value is the number of a lock that the container's process holds for as long as it lives.
RUN_LABEL = "redgrade.run"
_NAME = re.compile(r"redgrade-(\d+)-[0-9a-f]{16}")
_REMOVAL_TRIES = 5


class Engine:
    def __init__(self, account: Account, run_number: int, run_lock: BinaryIO, folder: Path) -> None:
        self.account = account
        self.run_number = run_number
        self._folder = folder
        self.janitor = Janitor(account, f"{RUN_LABEL}={run_number}", run_lock)
        for isolation in ("fresh", "warm", "shell"):
            path = Path(self.seccomp_path(isolation))
            path.write_text(seccomp_profile(isolation), encoding="utf-8")
            account.hand_over(path)
        account.hand_over(folder)
        self.service = PodmanService(account, folder)

    def seccomp_path(self, isolation: str) -> str:
        return str(self._folder / f"seccomp-{isolation}.json")

    def host_facts(self) -> dict[str, Any]:
        return dict(self.service.request("get", "/info"))

    def image_id(self, name: str) -> str | None:
        found = self.service.request("get", f"/images/{quote(name, safe='')}/json", tolerate=(400, 404))
        return str(found["Id"]) if found else None

    @contextmanager
    def container(self, spec: Spec) -> Iterator[str]:
        """A created container's name. Creating never pulls an image."""
        # Named here, so that it can be removed even if the reply is lost.
        name = f"redgrade-{self.run_number}-{secrets.token_hex(8)}"
        service_before = self.service.process
        try:
            self.service.request(
                "post", "/containers/create", spec | {"name": name, "labels": {RUN_LABEL: str(self.run_number)}}
            )
            yield name
        finally:
            self._remove(name)
            if self.service.process is not service_before:
                self._end_strays(name)

    def reap(self) -> None:
        """Remove this run's containers and those of dead runs."""
        numbers = {found["Labels"][RUN_LABEL] for found in self._labelled(RUN_LABEL)}
        numbers |= {found[1] for found in map(_NAME.fullmatch, monitored_containers(self.account.uid)) if found}
        for number in numbers:
            with ExitStack() as stack:
                if number != str(self.run_number):
                    if not number.isdigit() or not (lock := take_lock(f"run-{number}")):
                        continue
                    stack.enter_context(lock)
                # Listed again under the lock: a new run may have come and gone since.
                for found in self._labelled(f"{RUN_LABEL}={number}"):
                    self._remove(found["Id"])
                self._end_strays(f"redgrade-{number}-")

    def _end_strays(self, name_prefix: str) -> None:
        for name, monitor in monitored_containers(self.account.uid).items():
            if _NAME.fullmatch(name) and name.startswith(name_prefix):
                end_container(monitor)

    def _labelled(self, label: str) -> list[dict[str, Any]]:
        return self.service.request("get", "/containers/json", all=True, filters=json.dumps({"label": [label]})) or []

    def _remove(self, name: str) -> None:
        """Never fails: what is left keeps its label, and is reaped later."""
        for attempt in range(_REMOVAL_TRIES):
            # A forced removal can race with the container's own exit.
            with suppress(SandboxFault):
                if attempt:
                    time.sleep(0.05 * attempt)
                    self.service.revive()
                options = {"force": True, "depend": True, "timeout": 0, "v": True}
                self.service.request("delete", f"/containers/{name}", tolerate=(404,), **options)
                return


@contextmanager
def open_engine() -> Iterator[Engine]:
    account = find_account()
    with ExitStack() as stack:
        try:
            run_number, lock = lease_number("run", range(1024))
            stack.enter_context(lock)
            folder = state_folder() / f"run-{run_number}"
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(mode=0o700)
            stack.callback(shutil.rmtree, folder, ignore_errors=True)
            engine = Engine(account, run_number, lock, folder)
        except OSError as error:
            raise SetupError(f"Could not prepare the sandbox: {error}.") from error
        stack.callback(engine.janitor.dismiss)
        stack.callback(engine.service.stop)
        yield engine
