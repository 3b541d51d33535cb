create table scorings as
select
    run_id,
    scoring_index,
    scored_at::timestamp as scored_at,
    round(score, 9) as score,
    is_complete,
    scoring_index = max(scoring_index) over (partition by run_id) as is_current,
    -- One command gives all its scorings the same time.
    scoring_index > 0 and scored_at = max(scored_at) filter (where scoring_index > 0) over () as is_latest_change,
    task_set,
    dataset_hash,
    scorer_version,
    versions,
    provenance ->> 'package_version' as package_version,
    provenance ->> 'git_commit' as git_commit,
    weights_hash
from src_scorings
order by run_id, scoring_index;
