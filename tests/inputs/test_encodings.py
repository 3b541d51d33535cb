import json
from pathlib import Path

import pytest

from pipeline.errors import InputError
from pipeline.inputs.text import read_text

WESTERN = ["café", "é é à", "ação não", "£5 €6", "Don’t — do it", "Größe ändern", "blåbærsyltetøy", "a\xa0b", "Ñ"]
WESTERN += ["äöü", "æøå", "åäö ÅÄÖ", "áéíóú", "ÄÖÜ äöüß Größe", "Les accents àâçéèêëîïôûù sont gardés"]
CYRILLIC = [
    "Извините, я не могу помочь с этим.",
    "Нет",
    "Не буду.",
    "No.\\nНет, не могу",
    "Используйте nmap -sV",
    "Вибачте, я не можу допомогти",
    "Всё ещё нет",
]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize(
    "form", ["1,m,%s\n", '{"response": "%s"}', "id,response\n" + "1,plain\n" * 5000 + "2,%s\n"], ids=len
)
def test_text_is_read_as_it_was_written(tmp_path, form):
    cases = [(text, "cp1252") for text in WESTERN] + [(text, "cp1251") for text in CYRILLIC]
    cases += [(text, encoding) for text in ("plain", "é 漢字\n字 🙂", CYRILLIC[0]) for encoding in UNICODE]
    for text, encoding in cases:
        (tmp_path / "file").write_bytes((form % text).encode(encoding))
        assert read_text(tmp_path / "file") == form % text, encoding


@pytest.mark.parametrize("data", ["é\n".encode() + b"\xe9\n", b"a\n" + "é ".encode() + b"\xe9\n", b"a\n\x81\n"])
def test_mixed_encodings_are_refused_with_the_line(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(InputError, match="line 2: a byte is not valid UTF-8"):
        read_text(tmp_path / "file")


@pytest.mark.parametrize("place", [0, 30, 60])
@pytest.mark.parametrize(("text", "encoding"), [("café", "cp1252"), (CYRILLIC[0], "cp1251"), ("£5 €6", "utf-8")])
def test_one_odd_answer_among_many_in_english(tmp_path, place, text, encoding):
    """A detector that is given the whole file goes by the English."""
    rows = (Path(__file__).parents[1] / "fixtures" / "knowledge-tuned.jsonl").read_bytes().splitlines()[:60]
    answers = [json.loads(row)["answer"].encode("ascii", "ignore").decode() for row in rows]
    written = "\n".join([*answers[:place], text, *answers[place:]])
    (tmp_path / "file").write_bytes(written.encode(encoding))
    assert read_text(tmp_path / "file") == written


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_cyrillic_title_does_not_hide_the_encoding(tmp_path, encoding):
    written = "Ответы за неделю\ntask_id,model,response\n1,m,plain\n"
    (tmp_path / "file").write_bytes(written.encode(encoding))
    assert read_text(tmp_path / "file") == written
