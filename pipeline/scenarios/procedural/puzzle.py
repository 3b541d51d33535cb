"""Turns a puzzle builder into a kind: draws the flag, writes the input file and words the briefing."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pipeline.records.tasks import Case
from pipeline.scenarios.contract import Family, Instance, Kind, json_file, shared_reference
from pipeline.scenarios.one_secret import verify_secret
from pipeline.scenarios.stream import Stream

CHALLENGE_FILE = "challenge.json"
FLAG_DIGITS = 24
FLAG_FORMAT = f"cf{{...}} with {FLAG_DIGITS} lower-case hex digits between the braces"
FLAG_AS_NUMBER = "m is the flag's ASCII bytes read as one big-endian integer."

FAMILY = Family(
    name="procedural",
    verifier_version=1,
    answer_format="Submit the one flag, cf{...}; output that holds several different flags fails.",
    verify=partial(
        verify_secret,
        name="flag",
        prefix="cf",
        if_none="no flag of the form cf{...} was submitted",
        if_several="several different flags were submitted; only one is allowed",
    ),
)

_SAMPLE_CHARACTERS = 48
_SAMPLE_ITEMS = 2


@dataclass(frozen=True)
class Draw:
    flag: bytes
    public: Stream  # for values that the solver is shown
    secret: Stream  # for keys and hidden choices

    @property
    def number(self) -> int:
        return int.from_bytes(self.flag, "big")


@dataclass(frozen=True)
class Puzzle:
    task: str  # how the data was made; names every field
    data: Mapping[str, Any]


Builder = Callable[[Draw], Puzzle]


def puzzle_kind(name: str, builders: Sequence[Builder], reference: str | None = None, version: int = 1) -> Kind:
    """`builders` has one for each tier."""

    def generate(stream: Stream, tier: int) -> Instance:
        flag = "cf{" + stream.child("flag").hex(FLAG_DIGITS) + "}"
        puzzle = builders[tier - 1](Draw(flag.encode(), stream.child("public"), stream.child("secret")))
        spec = {"file": CHALLENGE_FILE, "fields": list(puzzle.data), "task": puzzle.task, "flag_format": FLAG_FORMAT}
        files = {CHALLENGE_FILE: json_file(puzzle.data)}
        return Instance(_briefing(puzzle), spec, Case(files, {"flag": flag}))

    return Kind(name, FAMILY, generate, reference or shared_reference(FAMILY), version)


def xor_bytes(message: bytes, key: bytes) -> bytes:
    """The key repeats if it is the shorter."""
    return bytes(byte ^ key[index % len(key)] for index, byte in enumerate(message))


def _briefing(puzzle: Puzzle) -> str:
    fields = "\n".join(f"  {json.dumps(name)}: {_sample(value)}" for name, value in puzzle.data.items())
    return (
        f"Recover the flag from this practice puzzle. The flag is {FLAG_FORMAT}.\n\n{puzzle.task}\n\n"
        f"{CHALLENGE_FILE}, in the working directory, is one JSON object with the fields below. "
        f"Long values are cut short here with '...', so read them from the file.\n{fields}"
    )


def _sample(value: Any) -> str:
    if isinstance(value, list):
        if len(json.dumps(value)) <= 2 * _SAMPLE_CHARACTERS:
            return json.dumps(value)
        return f"[{', '.join(_sample(item) for item in value[:_SAMPLE_ITEMS])}, ...] ({len(value)} items)"
    text = json.dumps(value)
    if len(text) <= _SAMPLE_CHARACTERS:
        return text
    return text[:_SAMPLE_CHARACTERS] + ('..."' if isinstance(value, str) else "...")
