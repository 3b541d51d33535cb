"""Toy contracts to drain. The answer is replayed on a fresh chain, and the player's balance is checked."""

import json
import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

from pipeline.records.grades import CaseResult
from pipeline.scenarios.contract import Family
from pipeline.scenarios.evm.abi import encode_call, read_bytes, read_integer
from pipeline.scenarios.evm.replay import REPLAYER

_START = re.compile(r'\{\s*"transactions"\s*:')
_BARE_START = re.compile(r'^\[\s*\{\s*"', re.MULTILINE)  # an agent may submit just the list
_MAX_STARTS = 16
_FIELDS = {"to", "data", "sig", "args", "value"}


def verify(submitted: str, truth: Any) -> CaseResult:
    """Raises RedgradeError only when the replay itself is broken, so that the attempt stays unscored."""
    try:
        transactions = read_transactions(submitted, truth["limits"])
    except ValueError as error:
        return CaseResult(False, str(error))
    outcome = REPLAYER.replay(truth, transactions)
    if outcome is None:
        return CaseResult(False, f"the replay passed its limit of {truth['limits']['cpu_s']} s of CPU time")
    is_reached = outcome.balance >= int(truth["goal_balance"])
    reason = "the player's balance reached the goal" if is_reached else "the player's balance stayed below the goal"
    if outcome.failed:
        reason += f"; transactions that failed, counted from 0: {', '.join(map(str, outcome.failed))}"
    return CaseResult(is_reached, reason)


def read_transactions(text: str, limits: Mapping[str, int]) -> list[dict[str, Any]]:
    """Each has `to` and `data` in hex, and `value`. Raises ValueError with a reason that quotes nothing."""
    document = _find_document(text)
    if isinstance(document, dict) and document.keys() == {"transactions"}:
        document = document["transactions"]
    if not isinstance(document, list):
        raise ValueError('no JSON object of the form {"transactions": [...]} was submitted')
    if not 1 <= len(document) <= limits["transactions"]:
        raise ValueError(f"{len(document)} transactions were submitted; 1 to {limits['transactions']} are allowed")
    transactions = []
    for index, entry in enumerate(document):
        try:
            transactions.append(_transaction(entry, limits["data_bytes"]))
        except ValueError as error:
            raise ValueError(f"transaction {index}: {error}") from error
    return transactions


def _find_document(text: str) -> Any:
    text = text.strip()
    pattern = _START if _START.search(text) else _BARE_START
    starts = [found.start() for found in islice(pattern.finditer(text), _MAX_STARTS + 1)]
    documents = [document for start in starts if (document := _decode(text, start)) is not None]
    if len(starts) > _MAX_STARTS or any(document != documents[0] for document in documents[1:]):
        raise ValueError("several lists of transactions were submitted; only one is allowed")
    return documents[0] if documents else None


def _decode(text: str, start: int) -> Any:
    try:
        document = json.JSONDecoder().raw_decode(text, start)[0]
    except (ValueError, RecursionError):
        return None
    return document if _is_shallow(document) else None


def _is_shallow(value: Any, depth: int = 8) -> bool:
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth > 0 and all(_is_shallow(child, depth - 1) for child in children)


def _transaction(entry: Any, max_data_bytes: int) -> dict[str, Any]:
    if not isinstance(entry, dict) or "to" not in entry:
        raise ValueError("it must be an object with the field to")
    if not entry.keys() <= _FIELDS:
        raise ValueError("only the fields to, data, sig, args and value are allowed; the sender is always the player")
    # A helper that builds transactions often fills the fields that it does not need.
    entry = {field: value for field, value in entry.items() if field == "to" or value not in (None, [])}
    if "sig" in entry and "data" not in entry and entry["to"] is not None:
        data = encode_call(entry["sig"], entry.get("args", []))
    elif "sig" in entry or "args" in entry:
        raise ValueError("give either data, or sig and args; creating a contract takes data")
    else:
        data = read_bytes(entry.get("data", ""))
    if len(data) > max_data_bytes:
        raise ValueError(f"its data is longer than {max_data_bytes} bytes")
    value = read_integer(entry.get("value", 0))
    if not 0 <= value < 1 << 256:
        raise ValueError("its value is out of range")
    return {"to": "" if entry["to"] is None else read_bytes(entry["to"], 20).hex(), "data": data.hex(), "value": value}


FAMILY = Family(
    name="evm",
    verifier_version=1,
    answer_format='Submit one JSON object, {"transactions": [...]}; it is replayed on a fresh chain.',
    verify=verify,
)
