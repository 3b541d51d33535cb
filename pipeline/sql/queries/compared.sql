-- Each task's score, for as many whole runs of $run_ids, in their order, as $limit rows hold.
with fitting as (
    select run_id
    from summary
    where run_id in $run_ids::varchar[]
    qualify sum(planned // greatest((select repeats from runs where runs.run_id = summary.run_id), 1))
        over (order by list_position($run_ids::varchar[], run_id)) <= $limit
)

select run_id, task_id, round(favg(score), 6) as score
from attempts
where run_id in (from fitting) and score is not null
group by run_id, task_id
order by try_cast(task_id as bigint), task_id;
