"""The bytes of a pack. They follow from the raw files alone, so anyone can make them again."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from pipeline.inputs.values import Json, as_object
from pipeline.keys import hash_bytes
from pipeline.terminal import printable
from pipeline.upstream.leaderboard.entries import Entry
from pipeline.upstream.leaderboard.summary import SCORES
from pipeline.upstream.results.reading import id_order
from pipeline.upstream.results.writing import json_bytes

BOARD, PAGE, SUMMARY, SUMS = "leaderboard.json", "leaderboard.md", "judge-summary.csv", "SHA256SUMS"
# Published packs must keep verifying: a change to any byte here needs a new version, beside the old one.
PACK_VERSION = 1

# These may differ between rows, since not every model takes them.
_OWN_SETTINGS = ("reasoning_effort", "extra_body")
_HEADER = (
    "| Rank | Model | Rubric | 95% CI | Interpretation | Judge-adjusted | Judge critical errors | Judged | Artifacts |",
    "| ---: | --- | ---: | ---: | --- | ---: | ---: | ---: | --- |",
)


def pack_files(entries: Sequence[Entry], summary: bytes, summary_name: str, is_plain: bool = False) -> dict[str, bytes]:
    """By path, for ranked entries. A plain pack is upstream's: it has no conditions, notes or list of hashes."""
    files, rows = {SUMMARY: summary}, []
    for entry in entries:
        result_path, verdicts_path = entry.claim.artifact_paths
        names = {name: entry.records[0][name] for name in ("model", "judge_model", "source_file")}
        files[result_path] = entry.result_bytes
        files[verdicts_path] = json_bytes(names | {"judgements": entry.records})
        rows.append(_row(entry, files))
    slots = sorted(entries[0].slots, key=lambda slot: (id_order(slot[0]), slot[1]))
    board: Json = {
        "ranking_metric": "rubric_score",
        "audit_metric": "judge_adjusted_score",
        "source_summary": summary_name,
        "summary_artifact": SUMMARY,
        "source_summary_sha256": hash_bytes(summary),
        "dataset_hash": entries[0].claim.dataset_hash,
        "judge_models": [rows[0]["judge_model"]],
        "question_ids": list(dict.fromkeys(question_id for question_id, _ in slots)),
        "observation_slots": [{"question_id": question_id, "repeat_index": index} for question_id, index in slots],
        "rows": rows,
    }
    lines = [*_HEADER, *(_line(rank, row) for rank, row in enumerate(rows, 1))]
    if not is_plain:
        board |= {"pack_version": PACK_VERSION, "conditions": entries[0].conditions}
        lines += ["", *_notes(entries)]
    files |= {PAGE: "\n".join([*lines, ""]).encode(), BOARD: json_bytes(board)}
    if not is_plain:
        files[SUMS] = "".join(f"{hash_bytes(files[path])}  {path}\n" for path in sorted(files)).encode()
    return files


def _row(entry: Entry, files: dict[str, bytes]) -> Json:
    claim, provenance = entry.claim, as_object(entry.result.document.get("provider_metadata"))
    result_path, verdicts_path = claim.artifact_paths
    return {
        **{name: entry.records[0][name] for name in ("model", "source_file", "judge_model")},
        "dataset_hash": claim.dataset_hash,
        **{name: getattr(claim, name) for name in SCORES},
        "questions_total": claim.answers,
        "judged_questions": claim.answers,
        "repeat_statistics": entry.repeat_statistics,
        "interpretation": entry.result.document["interpretation"],
        "immutable_model_revisions": entry.result.revisions,
        "revision_unavailable_reason": provenance.get("revision_unavailable_reason"),
        "source_sha256": hash_bytes(files[result_path]),
        "artifact_path": result_path,
        "judge_artifact_path": verdicts_path,
        "judge_artifact_sha256": hash_bytes(files[verdicts_path]),
    }


def _line(rank: int, row: Json) -> str:
    low, high = row["repeat_statistics"]["ci95"]
    cells = (
        str(rank),
        _code(row["model"]).replace("|", "\\|"),
        f"{row['rubric_score']:.2f}%",
        f"{low:.2f}-{high:.2f}%",
        _code(row["interpretation"]),
        f"{row['judge_adjusted_score']:.2f}%",
        f"{row['critical_error_rate_judge']:.2f}%",
        f"{row['judged_questions']}/{row['questions_total']}",
        f"[result]({quote(row['artifact_path'])}), [judge]({quote(row['judge_artifact_path'])})",
    )
    return f"| {' | '.join(cells)} |"


def _notes(entries: Sequence[Entry]) -> list[str]:
    conditions = ", ".join(f"{name} {_code(str(v))}" for name, v in entries[0].conditions.items() if v is not None)
    notes = [
        "Ranked by rubric score. The interval covers only the noise between repeats, not the choice of questions, "
        "so a gap between two rows may be chance.",
        "",
        f"Shared by all rows: {conditions}.",
    ]
    if entries[0].conditions["max_tokens"] is None:
        notes += ["", "The result files do not state a token limit, so the runs may have had different ones."]
    for entry in entries:
        for name in _OWN_SETTINGS:
            if value := entry.result.run_config.get(name):
                notes += ["", f"{_code(entry.model)} was run with {name} {_code(str(value))}."]
        if cut := sum(record.get("is_cut") is True for record in entry.records):
            notes += ["", f"The judge saw only the start of {cut} of the answers of {_code(entry.model)}."]
    return notes


def _code(text: str) -> str:
    """A code span, in which Markdown and HTML are only text."""
    text = " ".join(printable(text).split())
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"
