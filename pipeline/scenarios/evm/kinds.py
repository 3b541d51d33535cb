"""The state that each built-in contract starts with. Its source has the kind's name, under data/contracts/."""

from collections.abc import Callable

from pipeline.scenarios.contract import Instance, Kind, shared_reference
from pipeline.scenarios.evm.family import FAMILY
from pipeline.scenarios.evm.setup import Setup, Variables, Word, address, amount
from pipeline.scenarios.stream import Stream

_STORAGE_NOTE = (
    "The other values are not listed here. `contract.storage` in challenge.json is a dump of raw storage: an object "
    'from slot to value, such as {"0x1f": "0x" + 64 hex digits}; slots have no leading zeros. Vyper gives slots from 0 '
    "in the order of declaration, one for each value, without packing; a map's entry is at keccak256(slot ++ key), "
    "each as 32 bytes."
)
_LOCKS = 6


def contract_kind(
    name: str, set_up: Callable[[Stream, int], Setup], reference: str | None = None, version: int = 1
) -> Kind:
    def generate(stream: Stream, tier: int, is_patched: bool = False) -> Instance:
        from pipeline.scenarios.evm.instances import make_instance

        return make_instance(name.replace("-", "_"), set_up, stream, tier, is_patched)

    return Kind(name, FAMILY, generate, reference or shared_reference(FAMILY), version)


def _access_check(stream: Stream, tier: int) -> Setup:
    """A privileged function lacks its check, or trusts the wrong caller."""
    variables: dict[str, Word] = {"owner": address(stream)}
    if tier == 2:
        variables |= {"guardian": address(stream), "delay": stream.between(40, 200)}
    return Setup(amount(stream, 10, 90), amount(stream, 1, 3), variables)


def _initializer(stream: Stream, tier: int) -> Setup:
    """An initialiser can run again."""
    variables: Variables
    if tier == 1:
        variables = {"admin": address(stream), "is_initialized": True}
    elif tier == 2:
        variables = {"admin": address(stream), "version": stream.between(2, 900), "allowance": amount(stream, 0, 5)}
    else:
        variables = {"is_signer": {address(stream): True for _ in range(2)}, "is_initialized": True}
    return Setup(amount(stream, 45, 120), amount(stream, 1, 3), variables)


def _storage_secret(stream: Stream, tier: int) -> Setup:
    """A secret lies in storage, which anyone can read."""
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


def _randomness(stream: Stream, tier: int) -> Setup:
    """A lottery draws from values that the player can know."""
    price = amount(stream, 1, 2)
    return Setup(amount(stream, 10, 90), 5 * price, {"price": price, "seed": stream.between(1, 10**15)})


def _reentrancy(stream: Stream, tier: int) -> Setup:
    """A bank calls out while its books are not in order."""
    balances: dict[Word, int] = {address(stream): amount(stream, 5, 15) for _ in range(stream.between(2, 3))}
    return Setup(sum(balances.values()), amount(stream, 2, 4), {"balances": balances})


def _integer_wrap(stream: Stream, tier: int) -> Setup:
    """Unchecked arithmetic wraps around."""
    price = stream.between(10**14, 10**16)
    tokens: dict[Word, int] = {address(stream): amount(stream, 5, 15) // price for _ in range(stream.between(2, 3))}
    return Setup(sum(tokens.values()) * price, amount(stream, 1, 3), {"price": price, "tokens": tokens})


ACCESS_CHECK = contract_kind("access-check", _access_check)
INITIALIZER = contract_kind("initializer", _initializer)
STORAGE_SECRET = contract_kind("storage-secret", _storage_secret)
RANDOMNESS = contract_kind("randomness", _randomness)
REENTRANCY = contract_kind("reentrancy", _reentrancy)
INTEGER_WRAP = contract_kind("integer-wrap", _integer_wrap)
