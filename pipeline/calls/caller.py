"""Gives the stored reply to a call, or buys and stores it. Everything that pays goes through here."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from pipeline.calls.budget import Budget, Pacing
from pipeline.calls.buyer import Buyer, Journals, Purchase, Stopped, TurnedAway
from pipeline.calls.model import Model
from pipeline.calls.signals import stopping_on_signals
from pipeline.calls.stored import Call, StoredCalls
from pipeline.errors import RequestFailed
from pipeline.records.chat import Reply
from pipeline.store.workspace import Workspace
from pipeline.terminal import note

T = TypeVar("T")

# Hears of each key that was asked for, however that ended.
Listener = Callable[[str, Reply | BaseException], None]

_POLL_S = 0.05


class Caller:
    """Its methods block, and any thread may use them. Requests run on a loop of its own, so notebooks work."""

    def __init__(self, stored: StoredCalls, buyer: Buyer, budget: Budget) -> None:
        self.model = stored.model
        self.stored = stored
        self.concurrency = buyer.concurrency
        self.adapted = buyer.adapted  # the settings that were sent in place of those that the server refused
        self._buyer, self._budget = buyer, budget
        self._bought: dict[str, Future[Reply]] = {}
        self._started: set[Future[Any]] = set()
        self._mutex = threading.RLock()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    @property
    def stopped(self) -> str | None:
        """Why nothing more is bought."""
        return self._buyer.stopped

    def key(self, call: Call) -> str:
        """Of the reply's row in the cache."""
        with self._mutex:
            return self.stored.key(call)

    def reply(self, call: Call) -> Reply:
        """Raises RequestFailed, or Stopped. A call is sent at most once, so one that has failed fails again."""
        with self._mutex:
            key = self.stored.key(call)
            if reply := self.stored.get(key):
                return reply
            if key not in self._bought:
                self._bought[key] = self._start(self._buy_one(Purchase(key, call.request)))
        return _result(self._bought[key])

    def replies(self, calls: Sequence[Call], listener: Listener) -> dict[str, Reply | BaseException]:
        """By key. A call that was left unasked has no entry."""
        by_key = {self.key(call): call for call in calls}
        results: dict[str, Reply | BaseException] = {key: reply for key in by_key if (reply := self.stored.get(key))}

        def keep(key: str, result: Reply | BaseException) -> None:
            results[key] = result
            listener(key, result)

        self.buy([Purchase(key, call.request) for key, call in by_key.items() if key not in results], keep)
        return results

    def buy(self, purchases: Iterable[Purchase], listener: Listener) -> None:
        """For any number of calls that are known to be missing. No reply stays in memory."""
        with suppress(Stopped):
            _result(self._start(self._buy_all(iter(purchases), listener)))

    def close(self) -> None:
        """Waits for the replies in flight, which are paid for."""
        with self._mutex:
            self._buyer.is_closing = True
        try:
            if self._buyer.in_flight:
                note(f"\nStopping after the {self._buyer.in_flight} requests in flight; Ctrl-C again abandons them.")
            while wait(self._started.copy(), _POLL_S).not_done and time.monotonic() < self._budget.abandon_at:
                pass
        except KeyboardInterrupt:
            if self._budget.abandon_at:  # this is the first signal, and something else had ended the work
                self.close()
            raise
        asyncio.run_coroutine_threadsafe(self._abandon(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        with self._mutex:
            if self.stopped:
                work.close()
                raise Stopped
            future = asyncio.run_coroutine_threadsafe(work, self._loop)
            self._started.add(future)
        future.add_done_callback(self._started.discard)
        return future

    async def _buy_one(self, purchase: Purchase) -> Reply:
        while True:
            with suppress(TurnedAway):
                return await self._buyer.buy(purchase)

    async def _buy_all(self, purchases: Iterator[Purchase], listener: Listener) -> None:
        # A call that was turned away goes last, so that one bad question cannot pass for an outage.
        later: deque[Purchase] = deque()

        async def work() -> None:
            while purchase := next(purchases, None) or (later.popleft() if later else None):
                result: Reply | BaseException
                try:
                    result = await self._buyer.buy(purchase)
                except TurnedAway:
                    later.append(purchase)
                    continue
                except RequestFailed as error:
                    result = error
                except asyncio.CancelledError as abandoned:
                    if purchase.tries:
                        listener(purchase.key, abandoned)
                    raise
                except Stopped as stop:
                    if purchase.tries and stop.__cause__:
                        listener(purchase.key, stop.__cause__)
                    return
                listener(purchase.key, result)

        async def guarded() -> None:
            try:
                await work()
            except Exception as error:
                self._buyer.fail(error)

        await asyncio.gather(*(guarded() for _ in range(self.concurrency)))

    async def _abandon(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self._buyer.close()


@contextmanager
def open_caller(
    workspace: Workspace, model: Model, pacing: Pacing, purpose: str, former_cap: int | None = None
) -> Iterator[Caller]:
    """Holds the model's lock, so that no two commands buy one answer.

    A SetupError, a full disk or a signal is raised only after the replies in flight are stored.
    """
    config, table = model.config, workspace.verdicts if purpose == "judge" else workspace.responses
    with workspace.lock(f"model-{model.name}", f"another command that asks {config.model}"), ExitStack() as stack:
        journals = Journals(
            *(stack.enter_context(own.writer()) for own in (table, workspace.failures, workspace.spend))
        )
        buyer = Buyer(model, pacing, purpose, journals)
        stack.enter_context(stopping_on_signals(pacing.budget))
        caller = Caller(StoredCalls(workspace, table, model, former_cap), buyer, pacing.budget)
        stack.callback(caller.close)
        yield caller
    if buyer.fatal:
        raise buyer.fatal


def _result(future: Future[T]) -> T:
    # In steps, since a signal that reaches another thread does not wake this one.
    while not wait([future], _POLL_S).done:
        pass
    try:
        return future.result()
    except CancelledError as error:
        raise Stopped from error
