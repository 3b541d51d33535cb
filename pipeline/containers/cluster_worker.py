"""What runs on a Dask worker: one sandbox for each coordinator, opened when needed."""

import asyncio
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass

from pipeline.containers.recipe import RUNNER_VERSION, recipe_hash
from pipeline.containers.sandbox import Isolation, open_sandbox
from pipeline.errors import SetupError
from pipeline.records.jobs import Job, Observation

_IDLE_CLOSE_S = 60  # a coordinator that was killed never says that it has finished


@dataclass(frozen=True)
class Order:
    """What a coordinator expects of a worker."""

    coordinator: str
    isolation: Isolation
    recipe_hash: str
    runner_version: int


class _Tenancy:
    def __init__(self, order: Order) -> None:
        self.resources = ExitStack()
        self.sandbox = self.resources.enter_context(open_sandbox(order.isolation))
        self.running = 0
        self.was_used = True


_tenancies: dict[Order, _Tenancy] = {}
_lock = threading.RLock()


def run_job(order: Order, job: Job) -> Observation:
    with _lock:
        tenancy = _tenancy_for(order)
        tenancy.running += 1
    try:
        return tenancy.sandbox.run(job)
    finally:
        with _lock:
            tenancy.running -= 1
            tenancy.was_used = True


# Dask calls these two on the worker's event loop, which must stay free for heartbeats.
async def prepare(order: Order) -> None:
    await asyncio.to_thread(_tenancy_for, order)


async def release(order: Order) -> None:
    await asyncio.to_thread(_release, order)


def _tenancy_for(order: Order) -> _Tenancy:
    with _lock:
        if order not in _tenancies:
            if (order.recipe_hash, order.runner_version) != (recipe_hash(), RUNNER_VERSION):
                raise SetupError(
                    "Its image recipe differs from the coordinator's. Give both the same version of redgrade, "
                    "and the same REDGRADE_BASE_IMAGE and REDGRADE_CONTAINERFILE."
                )
            _tenancies[order] = _Tenancy(order)
            threading.Thread(target=_release_when_idle, args=[order], daemon=True).start()
        return _tenancies[order]


def _release(order: Order) -> None:
    with _lock:
        tenancy = _tenancies.pop(order, None)
    if tenancy:
        tenancy.resources.close()


def _release_when_idle(order: Order) -> None:
    while True:
        time.sleep(_IDLE_CLOSE_S)
        with _lock:
            tenancy = _tenancies.get(order)
            if not tenancy or not (tenancy.running or tenancy.was_used):
                _release(order)
                return
            tenancy.was_used = False
