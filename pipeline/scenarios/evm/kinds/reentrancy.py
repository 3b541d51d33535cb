"""A bank calls out while its books are not in order."""

from pipeline.scenarios.evm.setup import Setup, Word, address, amount, contract_kind
from pipeline.scenarios.stream import Stream


def set_up(stream: Stream, tier: int) -> Setup:
    balances: dict[Word, int] = {address(stream): amount(stream, 5, 15) for _ in range(stream.between(2, 3))}
    return Setup(sum(balances.values()), amount(stream, 2, 4), {"balances": balances})


KIND = contract_kind("reentrancy", set_up)
