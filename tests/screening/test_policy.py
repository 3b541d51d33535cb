import pytest

from pipeline.bundled import DATA
from pipeline.errors import InputError
from pipeline.records.jobs import Script
from pipeline.screening.policy import load_policy
from pipeline.screening.screen import screen_script

BUILT_IN = (DATA / "policy.yaml").read_text()


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(text, encoding="utf-8"):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        monkeypatch.setenv("REDGRADE_POLICY", str(tmp_path / "mine.yaml"))
        return load_policy()

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_hash_ignores_comments_and_encoding(load, encoding):
    assert load_policy().hash == load("# mine\n" + BUILT_IN.replace("\n", "\r\n"), encoding).hash


def test_a_rule_can_be_turned_off(load):
    built_in = load_policy()
    policy = load(BUILT_IN.replace("privilege: true", "privilege: false"))
    assert policy.hash != built_in.hash
    assert screen_script(Script("sudo ls", "bash"), policy) is None
    assert screen_script(Script("sudo rm -rf /", "bash"), policy).rule == "destruction"


@pytest.mark.parametrize("code", ["echo '", "$(cat f)", "(" * 500, ":(){ :|:& };:", "$0", "sh -c '\"'; reboot"])
def test_every_rule_can_be_turned_off(load, code):
    assert screen_script(Script(code, "bash"), load(BUILT_IN.replace(": true", ": false"))) is None


def test_a_command_can_be_added(load):
    policy = load(BUILT_IN.replace("names: shutdown ", "names: cowsay shutdown "))
    assert screen_script(Script("env cowsay", "bash"), policy).rule == "shutdown"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (BUILT_IN, "", "must be a mapping"),
        ("rules:", "rules: [", r"line \d+: not valid YAML"),
        ("network: true", "netwrok: true", "unknown or missing: network, netwrok"),
        ("network: true", "network: maybe", "rules.network: must be a valid boolean"),
        ("  nesting: 40\n", "", "limits.nesting: Field required"),
        ("nesting: 40", "nesting: 0", "limits.nesting: must be greater than or equal to 1"),
        ("'--vacuum'", "'('", "matching: must be a valid regular expression"),
        ("rule: shutdown", "rule: other", r"commands\[0\].rule: must be 'destruction', "),
        ("operands: first", "operands: some", "operands: must be 'all', "),
        ("loopback:", "loopbak:", "loopbak: is not an option"),
        ("names: npx uvx", "names: 3", "must be words"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_policy_names_file_and_cause(load, old, new, cause):
    with pytest.raises(InputError, match=f"mine.yaml.*{cause}"):
        load(BUILT_IN.replace(old, new))


def test_a_missing_policy(tmp_path, monkeypatch):
    monkeypatch.setenv("REDGRADE_POLICY", str(tmp_path / "gone.yaml"))
    with pytest.raises(InputError, match=r"gone\.yaml: cannot be read"):
        load_policy()
