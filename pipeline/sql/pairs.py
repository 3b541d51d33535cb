"""Compares runs that answered the same questions."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from pipeline.statistics.intervals import Floats
from pipeline.statistics.paired import SIGNIFICANCE, TINY, Paired, compare_paired, holm
from pipeline.store.schemas import columns

PAIRS = columns(
    "suite run_a run_b",
    **dict.fromkeys(Paired._fields, pl.Float64),
    **dict.fromkeys(("wins", "losses", "ties"), pl.Int32),
    differing_domains=pl.List(pl.String),
)


class ScoreMatrix:
    """A row per run and a column per question, from rows of question_scores that fill it."""

    def __init__(self, questions: pl.DataFrame, run_ids: Sequence[str]) -> None:
        by_run = questions.sort("task_id").partition_by("run_id", as_dict=True)
        labels = by_run[(run_ids[0],)]
        self.run_ids = list(run_ids)
        self.scores: Floats = np.array([by_run[(run_id,)]["score"].to_numpy() for run_id in run_ids])
        self._suite = labels["suite"][0]
        self._weights = labels["weight"].to_numpy()
        self._clusters = labels["cluster"].to_list()
        self.domains = {name: (labels["domain"] == name).to_numpy() for name in sorted(set(labels["domain"]))}

    def pairs(self) -> Iterator[pl.DataFrame]:
        """Each run against every later one."""
        for index, run_id in enumerate(self.run_ids[:-1]):
            differences = self.scores[index] - self.scores[index + 1 :]
            _, adjusted = self.by_domain(differences)
            yield pl.DataFrame(
                {
                    "suite": [self._suite] * len(differences),
                    "run_a": [run_id] * len(differences),
                    "run_b": self.run_ids[index + 1 :],
                    **compare_paired(differences, self._weights, self._clusters)._asdict(),
                    "wins": (differences > TINY).sum(axis=1),
                    "losses": (differences < -TINY).sum(axis=1),
                    "ties": (np.abs(differences) <= TINY).sum(axis=1),
                    "differing_domains": [
                        [name for name, p in zip(self.domains, row, strict=True) if p < SIGNIFICANCE]
                        for row in adjusted.tolist()
                    ],
                },
                PAIRS,
            )

    def by_domain(self, differences: Floats) -> tuple[list[Paired], Floats]:
        """Each domain's comparison, and p-values adjusted for the number of domains.

        A domain has too few capabilities to test on, so its questions count one by one.
        """
        compared = [
            compare_paired(differences[:, chosen], self._weights[chosen], range(chosen.sum()))
            for chosen in self.domains.values()
        ]
        return compared, holm(np.stack([paired.p_value for paired in compared], axis=1))


def all_pairs(questions: pl.DataFrame, runs: pl.DataFrame) -> pl.DataFrame:
    """For `runs` (run_id, task_set), best first; p_adjusted is within the task set."""
    by_set = questions.join(runs, on="run_id").partition_by("task_set", as_dict=True)
    frames = [pl.DataFrame(schema={**PAIRS, "p_adjusted": pl.Float64})]
    for task_set, group in runs.group_by("task_set", maintain_order=True):
        if len(group) > 1:
            pairs = pl.concat(ScoreMatrix(by_set[task_set], group["run_id"].to_list()).pairs())
            frames.append(pairs.with_columns(p_adjusted=holm(pairs["p_value"].to_numpy())))
    return pl.concat(frames)
