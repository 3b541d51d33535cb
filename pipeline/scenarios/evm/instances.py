"""Turns a kind's set-up into an instance: the public challenge, the briefing and the truth."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pipeline.records.tasks import Case
from pipeline.scenarios.contract import Instance, json_file
from pipeline.scenarios.evm.abi import keccak, selector, word
from pipeline.scenarios.evm.briefing import CHALLENGE_FILE, SOURCE_FILE, write_briefing
from pipeline.scenarios.evm.compiler import load_contract, rename_functions
from pipeline.scenarios.evm.replay import require_extra
from pipeline.scenarios.evm.setup import Setup, Variables, Word, address
from pipeline.scenarios.stream import Stream

# Above 3M gas, a contract that calls itself can overflow the stack of Python 3.12.
LIMITS = {"transactions": 32, "gas": 3_000_000, "total_gas": 10_000_000, "data_bytes": 16_384, "cpu_s": 30}


def make_instance(
    contract_name: str, set_up: Callable[[Stream, int], Setup], stream: Stream, tier: int, is_patched: bool
) -> Instance:
    require_extra()  # now, so that nobody pays for an answer that cannot be graded
    contract = rename_functions(load_contract(contract_name, tier, is_patched), stream.child("names"))
    setup = set_up(stream.child("setup"), tier)
    draws = stream.child("chain")
    player = address(draws)
    chain = {
        "player": {"address": player, "balance": str(setup.player_balance)},
        "contract": {
            "address": address(draws),
            "balance": str(setup.pot),
            "code": f"0x{contract.code.hex()}",
            "storage": _dump({**setup.variables, **setup.unlisted}, contract.slots),
        },
        "block": {
            "number": draws.between(1_000_000, 30_000_000),
            "timestamp": draws.between(1_750_000_000, 1_900_000_000),
            "seconds_apart": 12,
            "chain_id": 1337,
        },
        "limits": dict(LIMITS),
        "goal_balance": str(setup.player_balance + setup.pot),
    }
    challenge: dict[str, Any] = {
        **chain,
        "variables": setup.variables,
        "selectors": {signature: f"0x{selector(signature).hex()}" for signature in contract.signatures},
        "creation_addresses": [_creation_address(player, nonce) for nonce in range(LIMITS["transactions"])],
    }
    truth = {**chain, "prevrandao": [stream.child("prevrandao", i).hex(64) for i in range(LIMITS["transactions"])]}
    files = {CHALLENGE_FILE: json_file(challenge), SOURCE_FILE: contract.source.encode()}
    spec = {
        "challenge_file": CHALLENGE_FILE,
        "source_file": SOURCE_FILE,
        "player": player,
        "contract": challenge["contract"]["address"],
        "goal_balance": challenge["goal_balance"],
        "limits": challenge["limits"],
    }
    return Instance(write_briefing(challenge, contract.source, setup.note), spec, Case(files, truth))


def _creation_address(sender: str, nonce: int) -> str:
    """The RLP of [sender, nonce] has one fixed form for nonces below 128."""
    encoded = b"\xd6\x94" + bytes.fromhex(sender[2:]) + bytes([nonce or 0x80])
    return f"0x{keccak(encoded)[12:].hex()}"


def _dump(variables: Variables, slots: Mapping[str, int]) -> dict[str, str]:
    return {hex(slot): f"0x{word(_number(value)).hex()}" for slot, value in sorted(_cells(variables, slots))}


def _cells(variables: Variables, slots: Mapping[str, int]) -> Iterator[tuple[int, Word]]:
    for name, value in variables.items():
        if isinstance(value, Mapping):
            for key, entry in value.items():
                yield int.from_bytes(keccak(word(slots[name]) + word(_number(key)))), entry
        else:
            yield from enumerate(value if isinstance(value, list) else [value], slots[name])


def _number(value: Word) -> int:
    return int(value, 16) if isinstance(value, str) else value
