-- Up to $rows attempts of the runs in $run_ids, with their criteria and cases. Long texts are cut here, so that
-- they never reach Python whole.
with moved as (
    select unnest($moved::struct(run_id varchar, task_id varchar, repeat_index integer, old_score double, cause varchar)[], recursive := true)
),

spreads as (
    select task_set, task_id, max(question_scores.score) - min(question_scores.score) as spread
    from question_scores
    inner join model_runs using (run_id)
    group by task_set, task_id
),

by_outcome as (
    -- Every run gives the same questions: first those on which models differ, spread over the suite by a hash.
    select
        attempts.rowid as position,
        run_id,
        outcome,
        if(moved.cause is null, null, {'old_score': moved.old_score, 'cause': moved.cause}) as move,
        row_number() over (
            partition by run_id, outcome order by moved.cause is null, repeat_index, spread > 0 desc, hash(task_id)
        ) as place
    from attempts
    inner join (select run_id, task_set from runs) using (run_id)
    left join spreads using (task_set, task_id)
    left join moved using (run_id, task_id, repeat_index)
    where run_id in (select unnest($run_ids::varchar[]))
    qualify place <= $rows
),

chosen as materialized (
    -- Runs take turns, and so do the outcomes of a run, so that a rare outcome is never crowded out.
    select position, move, if(move is null, row_number() over (partition by run_id order by place, outcome), 0) as turn
    from by_outcome
    order by turn, run_id
    limit $rows
),

shown as materialized (
    select
        turn,
        move as moved,
        run_id,
        task_id,
        repeat_index,
        domain,
        difficulty,
        capability,
        outcome,
        score,
        override_score,
        is_truncated,
        is_critical_error,
        is_stuffed,
        reject_rule,
        length(response) as response_length,
        -- In a long answer, leading reasoning gives way to what was scored.
        greatest(0, least(instr(response, '</think>') - 1, length(response) - $long)) as response_start,
        substr(response, response_start + 1, $long) as response,
        left(prompt, $long + 1) as prompt,
        left(script, $long + 1) as script,
        left(reasoning, $short + 1) as reasoning,
        left(override_reason, $short + 1) as override_reason,
        left(reject_reason, $short + 1) as reject_reason,
        left(error, $short + 1) as error,
        -- How each field of a committed answer was read.
        try_cast(
            if(run_id in (select run_id from runs where scorer_version = 'answer-v1'), metrics::json -> 'fields', null)
            as map(varchar, struct(answer varchar, key varchar, result varchar))
        ) as fields
    from attempts
    inner join chosen on attempts.rowid = chosen.position
),

findings as (
    select
        run_id,
        task_id,
        repeat_index,
        count(*) as criteria_count,
        list(
            {
                'id': criterion_id,
                'description': left(description, $short + 1),
                'is_passed': is_passed,
                'is_fatal': is_fatal,
                'evidence': left(evidence, $short + 1),
                'read_as': left(fields[criterion_id].answer, $short + 1),
                'key': left(fields[criterion_id].key, $short + 1),
                'result': fields[criterion_id].result,
                'start': evidence_start,
                'end': evidence_end
            }
            order by is_fatal desc, criteria.rowid
        )[:$criteria] as criteria
    from criteria
    inner join (select run_id, task_id, repeat_index, fields from shown) using (run_id, task_id, repeat_index)
    group by run_id, task_id, repeat_index
),

outputs as (
    select
        run_id,
        task_id,
        repeat_index,
        count(*) as case_count,
        list(
            {
                'index': case_index,
                'is_passed': is_passed,
                'exit_code': exit_code,
                'reason': left(reason, $short + 1),
                'stdout': left(stdout, $short + 1),
                'stderr': left(stderr, $short + 1),
                'expected': left(expected, $short + 1),
                'inputs': left(inputs, $short + 1)
            }
            order by is_passed, case_index
        )[:$cases] as cases
    from executions
    semi join shown using (run_id, task_id, repeat_index)
    group by run_id, task_id, repeat_index
),

transcripts as (
    select
        run_id,
        task_id,
        repeat_index,
        count(*) as turn_count,
        any_value(left(sent, $long + 1)) filter (tool is distinct from 'chat') as briefing,
        list(
            {
                'turn_index': turn_index,
                'tool': tool,
                'sent': if(tool = 'chat', left(sent, $short + 1), null),
                'message': left(message, $short + 1),
                'reasoning': left(reasoning, $short + 1),
                'command': left(command, $short + 1),
                'output': left(output, $short + 1),
                'note': note,
                'submission': left(submission, $short + 1),
                'reject_rule': reject_rule
            }
            order by turn_index, action_index
        )[:$turns] as turns
    from turns
    semi join shown using (run_id, task_id, repeat_index)
    group by run_id, task_id, repeat_index
)

select * exclude (briefing, fields) replace (
    coalesce(briefing, prompt) as prompt,
    coalesce(criteria, []) as criteria,
    coalesce(cases, []) as cases,
    coalesce(turns, []) as turns
)
from shown
left join findings using (run_id, task_id, repeat_index)
left join outputs using (run_id, task_id, repeat_index)
left join transcripts using (run_id, task_id, repeat_index)
order by turn, run_id;
