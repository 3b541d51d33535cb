"""Files that went through a chat window, a web page or a hand edit."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.errors import InputError
from pipeline.inputs.tables import read_rows
from pipeline.inputs.yaml_document import read_yaml
from tests.support.suites import rubric_suite

ROW = '{"task_id": "1", "response": "a, } # b"}'


def rows(path, text):
    path.write_text(text, encoding="utf-8")
    return [(record.line, record.fields) for record in read_rows(path, ("task_id", "response"))]


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{ROW}\n```\n",
        f'// 5" disk\n{ROW[:-1]},}}\n',
        f"# made today\n{ROW}\n# the end",
        f"[\n{ROW[:-1]},\n}},\n]",
        '```\ntask_id,response\n1,"a, } # b"\n```\n',
        '#;task_id;response\n;1;"a, } # b"\n',
    ],
)
def test_fences_comments_and_closing_commas_change_nothing(tmp_path, text):
    [(_, fields)] = rows(tmp_path / "answers", text)
    assert (fields["task_id"], fields["response"]) == ("1", "a, } # b")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(alphabet=',}]"\\#/` \n', max_size=12))
def test_a_repair_never_touches_an_answer(tmp_path_factory, response):
    text = f'# "\n{{\n"response": {json.dumps(response)},\n}}'
    assert rows(tmp_path_factory.getbasetemp() / "repaired", text) == [(2, {"response": response})]


@pytest.mark.parametrize(
    "text", ["```yaml\na:\n  b: x\n  c: y\n```\n", "a:\n\tb: x\n\tc: y\n", "a:\n  b:\xa0x\n  c: y\n"]
)
def test_pasted_yaml_is_read(tmp_path, text):
    (tmp_path / "file").write_text(text, encoding="utf-8")
    assert read_yaml(tmp_path / "file", 1000) == {"a": {"b": "x", "c": "y"}}


def test_tabs_mixed_with_spaces_are_ambiguous(tmp_path):
    (tmp_path / "file").write_text("a:\n  b:\n\tc: y\n")
    with pytest.raises(InputError, match=r"line 3: .*indent with spaces"):
        read_yaml(tmp_path / "file", 1000)


def test_a_title_in_angle_brackets_is_no_web_page(redgrade):
    (redgrade.root / "a.csv").write_text("<draft> answers\ntask_id,model,response\n1,m,alpha1\n")
    redgrade("import", "a.csv", "--suite", rubric_suite(redgrade.root / "s.jsonl", 1))
    redgrade("rescore")
    assert redgrade.rows("select score from summary") == [(50,)]
