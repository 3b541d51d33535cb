"""Paired differences between runs on the same questions, for many pairs at once."""

from collections.abc import Hashable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, stdtr, stdtrit

from pipeline.statistics.intervals import TAIL, Floats, cluster_codes, effective_count

SIGNIFICANCE = 0.05
TINY = 1e-9  # a smaller difference is a tie

_POWER = 0.8
_EXACT_UP_TO = 12


class Paired(NamedTuple):
    """One value per pair, in points."""

    difference: Floats
    ci_low: Floats
    ci_high: Floats
    p_value: Floats
    detectable_gap: Floats  # the smallest true gap that is found with 80% power


def compare_paired(differences: Floats, weights: Floats, clusters: Sequence[Hashable]) -> Paired:
    """`differences` has a row per pair and a column per question."""
    codes = cluster_codes(clusters)
    order = np.argsort(codes, kind="stable")
    shares = np.bincount(codes, weights) / weights.sum()
    starts = np.searchsorted(codes[order], np.arange(len(shares)))
    parts = np.add.reduceat((differences * weights / weights.sum())[:, order], starts, axis=1)
    mean, count = parts.sum(axis=1).round(12), len(shares)
    if count < 2:
        ones = np.ones_like(mean)
        return Paired(mean, -100 * ones, 100 * ones, ones, 100 * ones)

    # The jackknife over clusters; with equal weights, the usual standard error of a mean.
    left_out = (mean[:, None] - parts) / np.maximum(1 - shares, TINY)
    error = np.sqrt((count - 1) * left_out.var(axis=1))
    differing = (np.abs(parts) > TINY).sum(axis=1)
    # Ties say little about rare differences: with nothing else, the interval is the rule of three's.
    unseen = np.where(error < TINY, 1, 1 - differing / count) * 150 / effective_count(shares)
    spread, critical = np.maximum(error, unseen), stdtrit(count - 1, 1 - TAIL)
    by_t = 2 * stdtr(count - 1, -np.abs(mean) / np.maximum(error, TINY))
    return Paired(
        mean,
        np.maximum(mean - critical * spread, -100),
        np.minimum(mean + critical * spread, 100),
        _exact_where_possible(parts, differing, by_t),
        np.minimum((critical + stdtrit(count - 1, _POWER)) * spread, 100),
    )


def _exact_where_possible(parts: Floats, differing: Floats, by_t: Floats) -> Floats:
    """The sign-flip test, for few differing clusters or for differences of one size (McNemar's exact test)."""
    sizes = -np.sort(-np.abs(parts), axis=1)
    p_values = np.maximum(by_t, 2.0 ** (1 - differing))
    few = differing <= _EXACT_UP_TO
    largest = sizes[few, :_EXACT_UP_TO]
    flipped = np.abs(largest @ _signs(largest.shape[1]))
    p_values[few] = (flipped >= np.abs(parts[few].sum(axis=1))[:, None] - TINY).mean(axis=1)
    is_one_size = (np.abs(sizes - sizes[:, :1]) < TINY).sum(axis=1) == differing
    wins = (parts > TINY).sum(axis=1)
    binomial = 2 * bdtr(np.minimum(wins, differing - wins), differing, 0.5)
    return np.minimum(np.where(is_one_size & ~few, binomial, p_values), 1.0)


@cache
def _signs(count: int) -> Floats:
    """Every pattern that starts with +; the others mirror these."""
    return np.array([(1.0, *rest) for rest in product((1.0, -1.0), repeat=count - 1)]).T


def holm(p_values: Floats) -> Floats:
    """Adjusts along the last axis."""
    order = np.argsort(p_values, axis=-1)
    scaled = np.take_along_axis(p_values, order, axis=-1) * np.arange(p_values.shape[-1], 0, -1)
    adjusted = np.empty_like(p_values)
    np.put_along_axis(adjusted, order, np.minimum(np.maximum.accumulate(scaled, axis=-1), 1.0), axis=-1)
    return adjusted
