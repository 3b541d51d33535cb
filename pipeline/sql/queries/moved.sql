-- The largest moves in the rescore that sql/changes.py reads. Runs take turns until $limit is reached.
with moved as (
    select
        score_changes.*,
        row_number() over (
            partition by run_id
            order by abs(new_score - old_score) desc, try_cast(task_id as bigint), task_id, repeat_index
        ) as turn
    from score_changes
    inner join scorings using (run_id, scoring_index)
    where run_id in (select unnest($run_ids::varchar[])) and if($is_by_run, is_current, is_latest_change)
    order by turn, run_id
    limit $limit
)

select * from moved order by suite, model, run_id, turn;
