"""Compiles our own contracts, once a machine, and renames their functions without compiling again."""

import json
import os
import re
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pipeline.bundled import DATA
from pipeline.errors import MissingExtra
from pipeline.files import write_atomically
from pipeline.keys import canonical_json, hash_json
from pipeline.scenarios.evm.abi import selector
from pipeline.scenarios.stream import Stream
from pipeline.scenarios.templating import Template

VYPER_VERSION = "0.4.3"
_PUSH4 = b"\x63"
_COMPILER_LOCK = threading.Lock()  # vyper keeps its settings in globals


@dataclass(frozen=True)
class Contract:
    source: str
    code: bytes  # as deployed
    signatures: tuple[str, ...]
    slots: Mapping[str, int]  # of each storage variable


@cache
def load_contract(name: str, tier: int, is_patched: bool) -> Contract:
    path = DATA / "contracts" / f"{name}.vy"
    text = Template(path.read_text(encoding="utf-8"), path).render({"tier": tier, "patched": is_patched})
    source = re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"
    built = _cached_build(source)
    return Contract(source, bytes.fromhex(built["code"]), tuple(built["signatures"]), built["slots"])


def rename_functions(contract: Contract, stream: Stream) -> Contract:
    """Gives each function a fresh suffix. Unoptimised code holds each selector once, as the operand of a PUSH4."""
    source, code, signatures = contract.source, contract.code, list(contract.signatures)
    for index, signature in enumerate(contract.signatures):
        name, _, arguments = signature.partition("(")
        if f"def {name}(" not in source:  # a variable's getter
            continue
        new_name, taken = name, {selector(other) for other in (*contract.signatures, *signatures)}
        # The compiler would push a selector that starts with a zero in fewer bytes.
        while (new := selector(f"{new_name}({arguments}")) in taken or new[0] == 0:
            new_name = f"{name}_{stream.hex(4)}"
        source = re.sub(rf"\b{name}\(", f"{new_name}(", source)
        code = code.replace(_PUSH4 + selector(signature), _PUSH4 + new)
        signatures[index] = f"{new_name}({arguments}"
    return Contract(source, code, tuple(signatures), contract.slots)


def build(source: str) -> dict[str, Any]:
    import vyper

    if vyper.__version__ != VYPER_VERSION:
        raise MissingExtra("evm", f"The evm family is built with vyper {VYPER_VERSION}, not {vyper.__version__}, and")
    with _COMPILER_LOCK:
        output = vyper.compile_code(source, output_formats=["bytecode_runtime", "method_identifiers", "layout"])
    return {
        "code": output["bytecode_runtime"].removeprefix("0x"),
        "signatures": list(output["method_identifiers"]),
        "slots": {name: entry["slot"] for name, entry in output["layout"]["storage_layout"].items()},
    }


def _cached_build(source: str) -> Any:
    """The cache only saves time: a damaged entry is made again, and a read-only folder is left alone."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")) / "redgrade" / "contracts"
    path = folder / f"{hash_json([VYPER_VERSION, source])}.json"
    with suppress(OSError, ValueError, TypeError):
        checksum, built = json.loads(path.read_bytes())
        if checksum == hash_json([source, built]):
            return built
    built = build(source)
    with suppress(OSError):
        write_atomically(path, canonical_json([hash_json([source, built]), built]).encode())
    return built
