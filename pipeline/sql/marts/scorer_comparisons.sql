create table scorer_comparisons as
select
    pairs.suite,
    pairs.scorer,
    pairs.run_a,
    pairs.run_b,
    a.model as model_a,
    b.model as model_b,
    pairs.difference,
    pairs.ci_low,
    pairs.ci_high,
    pairs.p_value,
    pairs.p_adjusted,
    is_real_gap(pairs.p_adjusted, pairs.ci_low, pairs.ci_high) as is_different,
    pairs.wins + pairs.losses + pairs.ties as n
from src_scorer_pairs as pairs
inner join runs as a on pairs.run_a = a.run_id
inner join runs as b on pairs.run_b = b.run_id
order by pairs.suite, pairs.scorer, pairs.run_a, pairs.run_b;
