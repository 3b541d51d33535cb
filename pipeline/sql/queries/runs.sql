-- The report's runs: the visible ones, or those of them in $run_ids. Ranked ones, then unranked ones, then baselines.
with costs as (
    select
        run_id,
        100 * favg(cost_usd) as cost_per_100_usd,
        count(cost_usd) as cost_n,
        100 * favg(queries / nullif(budget, 0)) as budget_spent_percent
    from attempts
    where score is not null
    group by run_id
),

outcomes as (
    select run_id, map_from_entries(list((outcome, attempts))) as outcomes
    from (select run_id, outcome, count(*) as attempts from attempts group by all)
    group by run_id
)

select
    summary.*,
    runs.* exclude (run_id, model, suite, task_set, week, solver, display_name),
    runs.is_private as is_heldout,
    summary.unranked_reason is not distinct from 'baseline' as is_baseline,
    summary.week is null or summary.week = max(summary.week) over (partition by summary.suite) as is_newest,
    summary.latency_ms_avg / 1000 as latency_s,
    costs.cost_per_100_usd,
    costs.budget_spent_percent,
    coalesce(costs.cost_n, 0) as cost_n,
    outcomes.outcomes,
    passes.pass_at_k
from summary
inner join runs on summary.run_id = runs.run_id
inner join outcomes on summary.run_id = outcomes.run_id
left join costs on summary.run_id = costs.run_id
left join pass_at_k as passes on summary.run_id = passes.run_id and passes.family = 'all' and passes.k = runs.repeats
where not runs.is_hidden and (len($run_ids::varchar[]) = 0 or summary.run_id in $run_ids::varchar[])
qualify len($run_ids::varchar[]) > 0 or summary.week is null
    or dense_rank() over (partition by summary.suite order by summary.week desc) <= $weeks
order by is_baseline, summary.rank, summary.score desc, summary.model, summary.run_id;
