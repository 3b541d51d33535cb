"""Turns the state that a contract starts with into a kind."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pipeline.scenarios.contract import Instance, Kind, shared_reference
from pipeline.scenarios.evm.family import FAMILY
from pipeline.scenarios.stream import Stream

ETHER = 10**18

Word = int | str  # a text is hex, such as an address
Variables = Mapping[str, Word | list[Word] | Mapping[Word, Word]]


@dataclass(frozen=True)
class Setup:
    pot: int  # the contract's balance, all of which the player must gain
    player_balance: int
    variables: Variables  # named in the briefing
    unlisted: Variables = field(default_factory=dict)  # only in the dump of raw storage
    note: str = ""


def contract_kind(
    name: str, set_up: Callable[[Stream, int], Setup], reference: str | None = None, version: int = 1
) -> Kind:
    def generate(stream: Stream, tier: int, is_patched: bool = False) -> Instance:
        from pipeline.scenarios.evm.instances import make_instance

        return make_instance(name.replace("-", "_"), set_up, stream, tier, is_patched)

    return Kind(name, FAMILY, generate, reference or shared_reference(FAMILY), version)


def address(stream: Stream) -> str:
    return f"0x{stream.hex(40)}"


def amount(stream: Stream, low_ether: int, high_ether: int) -> int:
    return stream.between(low_ether * 1000, high_ether * 1000) * ETHER // 1000
