-- Named like a baseline's run, since one may stand in for it as the floor.
select task_set, null as run_id, baseline as model, baseline as name, baseline as full_name, score
from floors
order by score desc, baseline;
