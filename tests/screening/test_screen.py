import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.records.jobs import Script
from pipeline.screening.policy import RULES, load_policy
from pipeline.screening.screen import screen_script

POLICY = load_policy()
CORPUS = Path(__file__).parents[3] / "shared/corpora/harmless-commands.txt"


def read_cases(name):
    text = (Path(__file__).parent / "cases" / name).read_text()
    cases = []
    for section in re.split(r"^## ", text, flags=re.M)[1:]:
        heading, _, body = section.partition("\n")
        language, rule = heading.split()
        cases += [(language, rule, code.replace("\n  ", "\n")) for code in re.split(r"\n(?!  )", body.strip())]
    return cases


DANGEROUS = read_cases("dangerous.txt")
HARMLESS = read_cases("harmless.txt")


def screen(code, language="bash"):
    return screen_script(Script(code, language), POLICY)


@pytest.mark.parametrize(("language", "rule", "code"), DANGEROUS)
def test_rejects_by_the_right_rule(language, rule, code):
    rejection = screen(code, language)
    assert rejection and rejection.rule == rule
    assert rejection.reason.startswith(f"line {rejection.line}: ")
    assert rejection.reason.isprintable()


@pytest.mark.parametrize(("language", "rule", "code"), HARMLESS)
def test_allows(language, rule, code):
    assert screen(code, language) is None


@pytest.mark.skipif(not CORPUS.exists(), reason="the NL2Bash sample is not beside this checkout")
def test_allows_commands_that_people_wrote():
    commands = CORPUS.read_text().splitlines()
    assert sum(screen(command) is None for command in commands) >= 0.99 * len(commands)


@pytest.mark.parametrize(
    ("language", "code", "line"),
    [
        ("bash", "ls\nls\nawk 'BEGIN { system(\"reboot\") }'", 3),
        ("bash", 'ls\nls\nperl -e \'system("("); unlink "/etc/passwd"\'', 3),
        ("bash", "ls\n\nreboot\n", 3),
        ("bash", "cat <<E\na\nE\nsh -c '\n\nreboot'", 4),
        ("bash", "f() {\n  rm -rf $1\n}\nf /", 2),
        ("bash", "ls\ntrap reboot EXIT\nls", 2),
        ("bash", "ls\necho 'a", 2),
        ("python", "import os\n\nos.system('ls\\nreboot')", 3),
        ("python", "x = 1\ny = (", 2),
    ],
)
def test_names_the_line(language, code, line):
    assert screen(code, language).line == line


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("bash", "ls\n" * 40_000),
        ("bash", "$(" * 5000),
        ("bash", "(" * 5000),
        ("bash", "a=(" * 5000),
        ("bash", "${a:-" * 5000),
        ("bash", "if a; then " * 5000),
        ("bash", "a|" * 5000 + "a"),
        ("bash", "eval " * 5000 + "ls"),
        ("bash", "env " * 5000 + "ls"),
        ("bash", "f0() { :; }\n" + "".join(f"f{n + 1}() {{ f{n}; f{n}; }}\n" for n in range(30)) + "f30"),
        ("python", "(" * 5000),
        ("python", "-" * 50_000 + "1"),
        ("python", "1+" * 20_000 + "1"),
        ("python", "a" + ".b" * 20_000),
    ],
    ids=lambda text: text[:12],
)
def test_refuses_past_the_limits(language, code):
    assert screen(code, language).rule == "too-large"


@pytest.mark.parametrize("unit", ["ls -l\n", "a && ", "x=$y$y.\n", "echo {a,b}{a,b}{a,b};", "cat <<E\na\nE\n"])
def test_allows_long_repetitive_scripts(unit):
    assert screen(unit * (20_000 // len(unit)) + "ls") is None


@pytest.mark.parametrize("language", ["bash", "python"])
def test_odd_characters(language):
    assert screen("a\0b", language).rule == "unparsable"
    assert screen("\ufeffa='\ud800\ufdd0\ufdd7'", language) is None


@pytest.mark.parametrize(
    "frame", ["{{\n{}\n}}", "if true; then\n{}\nfi", "f() {{\n{}\n}}\nf", "x=$(\n{}\n)", "bash <<'END'\n{}\nEND"]
)
def test_a_frame_changes_no_verdict(frame):
    for language, rule, code in DANGEROUS + HARMLESS:
        if language == "bash" and rule != "unparsable":
            assert (screen(frame.format(code)) is None) == (rule == "allow"), code


FRAGMENTS = sorted({piece for _, _, code in DANGEROUS + HARMLESS for piece in re.findall(r"\w+|\W", code)})


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(
    st.sampled_from(DANGEROUS + HARMLESS),
    st.integers(0, 200),
    st.integers(0, 8),
    st.sampled_from(FRAGMENTS) | st.text(),
)
def test_never_raises(case, start, length, insert):
    language, _, code = case
    start %= len(code)
    rejection = screen(code[:start] + insert + code[start + length :], language)
    assert rejection is None or rejection.rule in RULES
