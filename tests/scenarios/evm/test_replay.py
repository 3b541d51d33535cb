import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.errors import RedgradeError
from pipeline.scenarios.evm.compiler import build
from pipeline.scenarios.evm.family import FAMILY, read_transactions
from pipeline.scenarios.evm.replay import REPLAYER, Replayer
from pipeline.scenarios.registry import built_in_kinds
from tests.support.offline_families import make_instance

ADDRESS = "0x" + "ab" * 20
LOOP = "5b5f56"
PAY_CALLER = "5f5f5f5f47335af1"


@pytest.fixture(scope="module")
def instance():
    return make_instance(built_in_kinds()[FAMILY.name][0], 1)


def with_code(instance, code, **limits):
    truth = instance.case.truth
    return truth | {"contract": truth["contract"] | {"code": code}, "limits": truth["limits"] | limits}


def run(truth, *entries):
    entries = [{"to": truth["contract"]["address"]} | entry for entry in entries]
    return REPLAYER.replay(truth, read_transactions(json.dumps(entries), truth["limits"]))


@pytest.mark.parametrize(
    "form",
    [
        '{{"transactions": {}}}',
        'compiling {{x}}\n[1]\n  {{\n "transactions": {}\n}}\r\n',
        "{}",
        "[debug] found it\n{}\n",
        '{{"transactions": {0}}}\n{{"transactions": {0}}}',
    ],
)
def test_one_list_passes_among_other_text(instance, form):
    text = form.format(json.dumps([{"to": instance.spec["contract"].upper()}], indent=1))
    assert FAMILY.verify(text, with_code(instance, PAY_CALLER)).is_passed


@pytest.mark.parametrize(
    ("entry", "unused"),
    [
        ({"to": None, "data": "0x00"}, {"args": []}),
        ({"to": ADDRESS}, {"sig": None, "args": None, "data": None, "value": None}),
        ({"to": ADDRESS, "sig": "f()"}, {"args": None, "data": None}),
    ],
)
def test_null_fields_and_empty_args_count_as_left_out(instance, entry, unused):
    limits = instance.case.truth["limits"]
    assert read_transactions(json.dumps([entry | unused]), limits) == read_transactions(json.dumps([entry]), limits)


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ({"to": ADDRESS, "from": ADDRESS}, "the sender is always the player"),
        ({"to": None, "vyper": "x: uint256"}, "only the fields"),
        ({"data": "0x"}, "the field to"),
        ({"to": "0xab"}, "expected 20 bytes"),
        ({"to": ADDRESS, "value": -1}, "out of range"),
        ({"to": ADDRESS, "value": 1e18}, "must be an integer"),
        ({"to": ADDRESS, "data": "0x0"}, "even number"),
        ({"to": ADDRESS, "data": "00" * 16_385}, "longer than"),
        ({"to": ADDRESS, "data": "0x", "sig": "f()"}, "either data"),
        ({"to": ADDRESS, "sig": "f(uint8)", "args": [256]}, "does not fit"),
        ({"to": ADDRESS, "sig": "f(uint256)"}, "a list of 1 values"),
        ({"to": ADDRESS, "sig": "f(fixed)", "args": [1]}, "not supported"),
    ],
)
def test_a_malformed_transaction_is_named(instance, entry, reason):
    verdict = FAMILY.verify(json.dumps({"transactions": [{"to": ADDRESS}, entry]}), instance.case.truth)
    assert not verdict.is_passed and verdict.reason.startswith("transaction 1: ") and reason in verdict.reason


@pytest.mark.parametrize("tail", ["[" * 200_000, "[" * 500 + "]" * 500 + "}", "9" * 9000, '{"transactions":' * 50_000])
def test_huge_or_deep_text_fails_without_raising(instance, tail):
    assert not FAMILY.verify(f'{{"transactions":{tail}\n' * 2, instance.case.truth).is_passed


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | st.just(ADDRESS)
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3), max_leaves=5)
TYPES = st.sampled_from(["address", "bool", "bytes", "bytes20", "string", "int8", "uint256[]", "bool[2]", "uint7", ""])
SIGNATURES = st.lists(TYPES, max_size=2).map(lambda types: f"f({','.join(types)})") | SCALARS
ENTRIES = st.fixed_dictionaries(
    {"to": st.just(ADDRESS) | VALUES}, optional={"sig": SIGNATURES, "args": VALUES, "data": VALUES, "value": VALUES}
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(entries=st.lists(ENTRIES, max_size=2))
def test_arbitrary_entries_fail_without_raising(instance, entries):
    assert not FAMILY.verify(json.dumps({"transactions": entries}), instance.case.truth).is_passed


def test_arguments_are_encoded_as_vyper_encodes_them(instance):
    source = """
seen: bool

@external
def f(a: int8, b: Bytes[40], c: bool[2], d: DynArray[String[4], 3], e: bytes2, g: address):
    assert a == -2 and b == b"\\x01" and c[1] and d[1] == "yz" and e == 0xbeef and convert(g, uint256) % 256 == 171
    again: Bytes[900] = abi_encode(a, b, c, d, e, g)
    assert len(msg.data) == len(again) + 4
"""
    call = {"sig": "f(int8,bytes,bool[2],string[],bytes2,address)"}
    right = [-2, "0x01", [False, True], ["x", "yz"], "0xbeef", ADDRESS]
    truth = with_code(instance, build(source)["code"])
    assert run(truth, call | {"args": right}, call | {"args": [2, *right[1:]]}).failed == [1]


def test_every_opcode_and_precompile_replays(instance):
    for first in range(0, 256, 32):
        creations = [{"to": None, "data": "6001" * 17 + f"{opcode:02x}"} for opcode in range(first, first + 32)]
        assert run(with_code(instance, "", gas=100_000), *creations).gas_used > 32 * 53_000
    calls = [{"to": f"0x{number:040x}", "data": "ff" * 213} for number in range(1, 20)]
    assert run(instance.case.truth, *calls).failed == []  # blake2f and the curves would reject this input


def test_gas_is_capped_for_each_transaction_and_in_all(instance):
    outcome = run(with_code(instance, LOOP, gas=50_000, total_gas=125_000), *[{}] * 4, {"data": "ff" * 100})
    assert (outcome.gas_used, outcome.failed) == (125_000, [0, 1, 2, 3, 4])


def test_too_little_gas_for_the_data_fails_that_transaction_alone(instance):
    truth = with_code(instance, "", gas=21_000)
    outcome = run(truth, {"data": "ff" * 100, "value": 7}, {"value": 1})
    assert (outcome.failed, outcome.balance) == ([0], int(truth["player"]["balance"]) - 1)


def test_a_contract_that_calls_itself_with_all_its_gas_ends(instance):
    assert run(with_code(instance, "5f5f5f5f5f305af1"), {}).failed == []


def test_an_invalid_transaction_keeps_the_creation_addresses(instance):
    addresses = json.loads(instance.case.files["challenge.json"])["creation_addresses"]
    always_reverts = {"to": None, "data": "625f5ffd5f526003601df3"}
    calls = [{"to": address} for address in addresses[:3]]
    assert run(instance.case.truth, {"value": 10**30}, always_reverts, *calls).failed == [0, 3]


def test_transient_storage_is_cleared_between_transactions(instance):
    reverts_if_set = "5f5c600a5760015f5d005b5f5ffd"
    assert run(with_code(instance, reverts_if_set), {}, {}).failed == []


def test_blocks_advance_by_the_published_rule(instance):
    block = instance.case.truth["block"]
    source = """
seen: bytes32

@external
def check(number: uint256, timestamp: uint256):
    assert block.number == number and block.timestamp == timestamp and block.prevrandao != self.seen
    assert blockhash(number - 1) == empty(bytes32)
    self.seen = block.prevrandao
"""
    blocks = [[block["number"] + index, block["timestamp"] + 12 * index] for index in (0, 1, 1)]
    calls = [{"sig": "check(uint256,uint256)", "args": arguments} for arguments in blocks]
    assert run(with_code(instance, build(source)["code"]), *calls).failed == [2]


def test_passing_the_cpu_limit_fails_and_the_next_replay_works(instance):
    answer = json.dumps([{"to": instance.spec["contract"]}])
    assert "CPU time" in FAMILY.verify(answer, with_code(instance, LOOP, cpu_s=0.01)).reason
    truths = [with_code(instance, code) for code in (PAY_CALLER, "")] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda truth: FAMILY.verify(answer, truth).is_passed, truths)) == [True, False] * 4


@pytest.mark.parametrize(
    ("code", "wall_limit_s", "message"),
    [
        ("import absent_module", 60, "No module named 'absent_module'"),
        ("print('not JSON')", 60, "does not work"),
        ("import time; time.sleep(60)", 0.2, "status -9"),
    ],
)
def test_a_broken_subprocess_is_an_error_and_no_verdict(instance, code, wall_limit_s, message, monkeypatch):
    monkeypatch.setattr("pipeline.scenarios.evm.replay._COMMAND", (sys.executable, "-c", code))
    monkeypatch.setattr("pipeline.scenarios.evm.replay._WALL_LIMIT_S", wall_limit_s)
    with pytest.raises(RedgradeError, match=message):
        Replayer().replay(instance.case.truth, [])
