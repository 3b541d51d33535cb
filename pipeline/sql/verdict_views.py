"""Judges' replies, read into verdicts and tied to their answers, as the view src_verdicts."""

import polars as pl

from pipeline.judge.audit.parsing import FLAGS, REPLY_COLUMNS, SCORES, read_verdict
from pipeline.sql.sources import Sources
from pipeline.store.schemas import columns
from pipeline.store.workspace import Workspace

_VERDICTS = columns(
    "verdict_key judged_at status reasoning recommended_action",
    **dict.fromkeys(SCORES, pl.Float64),
    **dict.fromkeys(FLAGS, pl.Boolean),
    cost_usd=pl.Float64,
)


def add_verdicts(sources: Sources, workspace: Workspace) -> None:
    links = workspace.verdict_links.rows()
    audited = workspace.verdicts.index().join(links, left_on="key", right_on="verdict_key", how="semi")
    rows = (
        read_verdict(row)._asdict()
        | {"verdict_key": row["key"], "judged_at": row["created_at"], "cost_usd": row["cost_usd"]}
        for batch in workspace.verdicts.fetch(audited, *REPLY_COLUMNS, "cost_usd", "created_at")
        for row in batch.iter_rows(named=True)
    )
    verdicts = links.join(pl.DataFrame(rows, _VERDICTS), on="verdict_key")
    sources.add_frame("verdicts", verdicts)
    sources.run(f"set variable has_verdicts = {not verdicts.is_empty()}")
