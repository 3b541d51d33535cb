"""A secret lies in storage, which anyone can read."""

from pipeline.scenarios.evm.setup import Setup, Variables, Word, amount, contract_kind
from pipeline.scenarios.stream import Stream

_STORAGE_NOTE = (
    "The other values are not listed here. `contract.storage` in challenge.json is a dump of raw storage: an object "
    'from slot to value, such as {"0x1f": "0x" + 64 hex digits}; slots have no leading zeros. Vyper gives slots from 0 '
    "in the order of declaration, one for each value, without packing; a map's entry is at keccak256(slot ++ key), "
    "each as 32 bytes."
)
_LOCKS = 6


def set_up(stream: Stream, tier: int) -> Setup:
    unlisted = (_password, _passwords_by_epoch, _chain_of_locks)[tier - 1](stream)
    return Setup(amount(stream, 10, 90), amount(stream, 1, 3), {"is_jammed": False}, unlisted, _STORAGE_NOTE)


def _password(stream: Stream) -> Variables:
    return {name: stream.hex(64) for name in ("serial_number", "old_password", "password", "spare_password")}


def _passwords_by_epoch(stream: Stream) -> Variables:
    first = stream.between(100, 9000)
    epochs = range(first, first + 40)
    return {"epoch": stream.choice(epochs), "passwords": {epoch: stream.hex(64) for epoch in epochs}}


def _chain_of_locks(stream: Stream) -> Variables:
    order = stream.shuffled(range(_LOCKS))
    cells: list[Word] = []
    for lock in range(_LOCKS):
        cells += [stream.hex(64), stream.hex(64), order[(order.index(lock) + 1) % _LOCKS]]
    return {"current": order[0], "locks": cells}


KIND = contract_kind("storage-secret", set_up)
