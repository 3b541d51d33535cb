import pytest

from pipeline.config.lineup import read_lineup
from pipeline.errors import InputError


def read(path, line):
    (path / "lineup.yaml").write_text(f"models:\n  - model: m\n    {line}\n")
    return read_lineup(path / "lineup.yaml").entrants[0].flags


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("temperature", "0,25", 0.25),
        ("max_cost", "$12.50", 12.5),
        ("price", "[$3, $15]", (3, 15)),
        ("tool_protocol", "Native", "native"),
    ],
)
def test_values_are_read_as_people_type_them(tmp_path, name, typed, meant):
    assert getattr(read(tmp_path, f"{name}: {typed}"), name) == meant


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("max_cost: 1,000", "`max_cost` must be a valid number"),
        ("max_cost: -1,5", "`max_cost` must be greater than or equal to 0"),
        ("price: {3: in, 15: out}", "`price` must be two numbers"),
        ("api_key=sk-secret: x", "`api_key=...` is not an option"),
    ],
)
def test_a_doubtful_value_is_refused_and_no_key_is_quoted(tmp_path, line, message):
    with pytest.raises(InputError, match=f"line 3: {message}"):
        read(tmp_path, line)
