-- Pairs of the runs in $run_ids, neighbours in the ranking first.
select comparisons.*
from comparisons
inner join summary as a on comparisons.run_a = a.run_id
inner join summary as b on comparisons.run_b = b.run_id
where run_a in (select unnest($run_ids::varchar[])) and run_b in (select unnest($run_ids::varchar[]))
order by b.rank - a.rank, a.rank, run_a, run_b;
