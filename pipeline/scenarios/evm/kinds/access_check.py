"""A privileged function lacks its check, or trusts the wrong caller."""

from pipeline.scenarios.evm.setup import Setup, Word, address, amount, contract_kind
from pipeline.scenarios.stream import Stream


def set_up(stream: Stream, tier: int) -> Setup:
    variables: dict[str, Word] = {"owner": address(stream)}
    if tier == 2:
        variables |= {"guardian": address(stream), "delay": stream.between(40, 200)}
    return Setup(amount(stream, 10, 90), amount(stream, 1, 3), variables)


KIND = contract_kind("access-check", set_up)
