-- Each run's total and rank before and after a change: the latest one, or the last of each run in $run_ids.
with changes as (
    select *
    from scorings
    where scoring_index > 0 and if(len($run_ids::varchar[]) = 0, is_latest_change, is_current and run_id in $run_ids::varchar[])
),

causes as (
    select run_id, scoring_index, string_agg(distinct cause, ', ' order by cause) as causes, count(*) as moved
    from score_changes
    group by run_id, scoring_index
),

totals as (
    select
        summary.run_id,
        summary.model,
        summary.suite,
        coalesce(earlier.task_set, summary.task_set) as old_task_set,
        changes.scoring_index,
        if(changes.run_id is null, summary.score, earlier.score) as old_score,
        if(changes.run_id is null, summary.score, changes.score) as new_score,
        coalesce(summary.unranked_reason, 'incomplete') = 'incomplete'
        and coalesce(earlier.is_complete, summary.rank is not null) as was_ranked,
        summary.rank as new_rank,
        coalesce(causes.moved, 0) as moved,
        case
            when causes.causes is not null and changes.weights_hash <> earlier.weights_hash
                then causes.causes || ', and weights or tasks of the suite'
            when causes.causes is not null then causes.causes
            when changes.score is not distinct from earlier.score then null
            when changes.dataset_hash <> earlier.dataset_hash then 'weights or tasks of the suite'
            else 'added or removed attempts'
        end as own_cause
    from summary
    left join changes on summary.run_id = changes.run_id
    left join scorings as earlier on changes.run_id = earlier.run_id and changes.scoring_index - 1 = earlier.scoring_index
    left join causes on changes.run_id = causes.run_id and changes.scoring_index = causes.scoring_index
),

ranked as (
    select *, case when was_ranked then rank() over (partition by old_task_set, was_ranked order by old_score desc) end as old_rank
    from totals
)

select run_id, model, suite, scoring_index, old_score, new_score, old_rank, new_rank,
    coalesce(own_cause, if(old_rank <> new_rank, 'other runs moved', null)) as cause, moved
from ranked
where scoring_index is not null or (old_rank <> new_rank and len($run_ids::varchar[]) = 0)
order by run_id not in (select run_id from runs where is_private), suite, new_score desc, run_id;
