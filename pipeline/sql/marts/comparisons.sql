create table comparisons as
select
    pairs.suite,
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
    pairs.wins + pairs.losses + pairs.ties as n,
    pairs.wins,
    pairs.losses,
    pairs.ties,
    pairs.detectable_gap,
    pairs.differing_domains,
    a.settings <> b.settings as is_settings_different,
    a.week,
    a.task_set
from src_pairs as pairs
inner join runs as a on pairs.run_a = a.run_id
inner join runs as b on pairs.run_b = b.run_id
order by pairs.suite, a.week, pairs.run_a, pairs.run_b;
