"""A lottery draws from values that the player can know."""

from pipeline.scenarios.evm.setup import Setup, amount, contract_kind
from pipeline.scenarios.stream import Stream


def set_up(stream: Stream, tier: int) -> Setup:
    price = amount(stream, 1, 2)
    return Setup(amount(stream, 10, 90), 5 * price, {"price": price, "seed": stream.between(1, 10**15)})


KIND = contract_kind("randomness", set_up)
