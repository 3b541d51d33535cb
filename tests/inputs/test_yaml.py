import pytest

from pipeline.errors import InputError
from pipeline.inputs.yaml_document import read_yaml

DOUBLING = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


def read(path, text):
    (path / "file").write_text(text)
    return read_yaml(path / "file", 1 << 20)


def test_scalars_stay_text_and_an_anchor_may_be_used_again(tmp_path):
    document = read(tmp_path, "a: &x {p: 0x40}\nb: &x {p: 010, q: no}\nc:\n  q: ~\n  <<: *x\n---\n")
    assert document == {"a": {"p": "0x40"}, "b": {"p": "010", "q": "no"}, "c": {"p": "010", "q": None}}
    assert (document.key_lines, document["c"].line) == ({"a": 1, "b": 2, "c": 3}, 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\na: 2", "line 2: this key is already set on line 1"),
        ("a: 1\n---\nb: 2", "line 3: a second YAML document"),
        ("a: *.log", "line 1: not valid YAML"),
        ("a: &x [*x]", "line 1: an alias names no anchor"),
        ("a: ! grep x", "line 1: unknown tag"),
        ("[a]: 1", "line 1: a key must be text"),
        ("[" * 200 + "]" * 200, "line 1: nested more than 100 deep"),
        (DOUBLING, "more than 5,000,000 values"),
    ],
    ids=lambda text: text[:12],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
