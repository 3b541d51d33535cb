"""Answers in JSON Lines or CSV: task_id and response, with an optional model and repeat_index."""

from pipeline.inputs.json_records import Record
from pipeline.inputs.values import as_id, as_index, read_field
from pipeline.records.chat import Reply
from pipeline.runs.importing import ImportedAnswer

REQUIRED = ("task_id", "response")


def imported_answer(record: Record, default_model: str | None) -> ImportedAnswer:
    fields = record.fields
    if "response" not in fields:
        raise record.error("response is missing")
    response = fields["response"]
    if isinstance(response, bool | list | dict):
        raise record.error("response must be text")
    try:
        task_id = read_field(fields, "task_id", as_id)
        model = read_field(fields, "model", as_id, default_model and default_model.strip())
        repeat_index = read_field(fields, "repeat_index", as_index, 0)
    except ValueError as error:
        raise record.error(str(error)) from error
    if not model:
        raise record.error("the answer names no model; add a model field, or pass --model")
    reply = Reply("" if response is None else str(response))
    return ImportedAnswer(f"{record.path}, line {record.line}", model, task_id, repeat_index, reply)
