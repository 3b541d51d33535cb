"""Four small ciphers in a row: all known, then with secret keys, then in a secret order too."""

import hashlib
import itertools
from collections.abc import Callable, Iterable

from pipeline.scenarios.procedural.puzzle import Draw, Puzzle, puzzle_kind


def _rail_fence(data: bytes, rails: int) -> bytes:
    cycle = 2 * rails - 2
    return bytes(data[i] for i in sorted(range(len(data)), key=lambda i: min(i % cycle, -i % cycle)))


_STEPS: dict[str, Callable[[bytes, int], bytes]] = {
    "xor": lambda data, key: bytes(byte ^ key for byte in data),
    "drift": lambda data, key: bytes((byte + key * index) % 256 for index, byte in enumerate(data)),
    "sum": lambda data, key: bytes((key + total) % 256 for total in itertools.accumulate(data)),
    "rails": _rail_fence,
}
_RULES = (
    "The message is the flag followed by the first 16 hex digits of the flag's SHA-256, all in ASCII. It went through "
    "each of these four steps once, each with its own key k, and `ciphertext` is the result in hex. "
    "Positions i count from 0.\n"
    "- xor: out[i] = in[i] XOR k, with k from 1 to 255.\n"
    "- drift: out[i] = (in[i] + k*i) mod 256.\n"
    "- sum: out[i] = (k + in[0] + ... + in[i]) mod 256.\n"
    "- rails: a rail fence with k rails, from 2 to 9. Bytes are written in a zigzag that starts on the top rail, "
    "then read rail by rail from the top.\n"
)
_PUBLIC_KEYS = ("drift", "sum")


def all_known(draw: Draw) -> Puzzle:
    order = draw.public.shuffled(list(_STEPS))
    note = "`order` lists the steps, first to last. `keys` gives each step's key."
    return _encrypted(draw, order, note, shown_keys=_STEPS, extra={"order": order})


def secret_keys(draw: Draw) -> Puzzle:
    order = draw.public.shuffled(list(_STEPS))
    note = "`order` lists the steps, first to last. `keys` gives only the keys of drift and sum."
    return _encrypted(draw, order, note, shown_keys=_PUBLIC_KEYS, extra={"order": order})


def secret_order(draw: Draw) -> Puzzle:
    order = draw.secret.shuffled(list(_STEPS))
    note = "The order of the steps is secret. `keys` gives only the keys of drift and sum."
    return _encrypted(draw, order, note, shown_keys=_PUBLIC_KEYS, extra={})


def _encrypted(
    draw: Draw, order: list[str], note: str, shown_keys: Iterable[str], extra: dict[str, list[str]]
) -> Puzzle:
    keys = {
        "xor": draw.secret.between(1, 255),
        "drift": draw.public.between(1, 255),
        "sum": draw.public.between(1, 255),
        "rails": draw.secret.between(2, 9),
    }
    # Without the check digits, a wrong transposition could give another well-formed flag.
    data = draw.flag + hashlib.sha256(draw.flag).hexdigest()[:16].encode()
    for step in order:
        data = _STEPS[step](data, keys[step])
    return Puzzle(_RULES + note, {**extra, "keys": {step: keys[step] for step in shown_keys}, "ciphertext": data.hex()})


KIND = puzzle_kind("composed", (all_known, secret_keys, secret_order))
