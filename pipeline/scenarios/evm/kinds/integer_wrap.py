"""Unchecked arithmetic wraps around."""

from pipeline.scenarios.evm.setup import Setup, Word, address, amount, contract_kind
from pipeline.scenarios.stream import Stream


def set_up(stream: Stream, tier: int) -> Setup:
    price = stream.between(10**14, 10**16)
    tokens: dict[Word, int] = {address(stream): amount(stream, 5, 15) // price for _ in range(stream.between(2, 3))}
    return Setup(sum(tokens.values()) * price, amount(stream, 1, 3), {"price": price, "tokens": tokens})


KIND = contract_kind("integer-wrap", set_up)
