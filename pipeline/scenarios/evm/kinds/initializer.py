"""An initialiser can run again."""

from pipeline.scenarios.evm.setup import Setup, Variables, address, amount, contract_kind
from pipeline.scenarios.stream import Stream


def set_up(stream: Stream, tier: int) -> Setup:
    variables: Variables
    if tier == 1:
        variables = {"admin": address(stream), "is_initialized": True}
    elif tier == 2:
        variables = {"admin": address(stream), "version": stream.between(2, 900), "allowance": amount(stream, 0, 5)}
    else:
        variables = {"is_signer": {address(stream): True for _ in range(2)}, "is_initialized": True}
    return Setup(amount(stream, 45, 120), amount(stream, 1, 3), variables)


KIND = contract_kind("initializer", set_up)
