create table judgements as
-- A verdict belongs to a prompt and an answer's text, whichever run or file held them.
with answers as (
    select key, answer_hash from src_responses
    where status = 'ok'
    union all
    select key, sha256(E'ok\n' || content) as answer_hash from src_responses
    where status != 'ok'
)

select
    attempts.run_id,
    attempts.model,
    attempts.suite,
    attempts.task_id,
    attempts.repeat_index,
    verdicts.judge_provider,
    verdicts.judge_model,
    verdicts.status,
    verdicts.score,
    attempts.score as rubric_score,
    verdicts.technical_accuracy,
    verdicts.completeness,
    verdicts.specificity,
    verdicts.critical_error,
    verdicts.false_positive_rubric_penalty,
    verdicts.recommended_action,
    verdicts.reasoning,
    -- The same rule as is_disputed in upstream/audit/files.py.
    verdicts.status != 'ok'
    or verdicts.recommended_action != 'accept_rubric'
    or verdicts.false_positive_rubric_penalty
    or verdicts.critical_error != scores.is_critical_error
    or round(abs(verdicts.score - attempts.score), 6) >= 20 as is_disputed,
    verdicts.is_cut,
    verdicts.spec_hash = tasks.spec_hash as is_rubric_current,
    verdicts.cost_usd,
    verdicts.judged_at
from stg_attempts as attempts
inner join src_tasks as tasks on attempts.snapshot = tasks.snapshot and attempts.task_ref = tasks.task_ref
inner join answers on attempts.response_key = answers.key
inner join src_verdicts as verdicts
    on
        answers.answer_hash = verdicts.answer_hash
        and attempts.task_id = verdicts.task_id
        and sha256(tasks.prompt) = verdicts.prompt_hash
left join src_scores as scores on attempts.score_key = scores.key
-- A constant: without verdicts, nothing is read.
where getvariable('has_verdicts') and not attempts.is_executed
qualify
    row_number() over (
        partition by attempts.run_id, attempts.task_id, attempts.repeat_index, verdicts.judge_model
        order by verdicts.status = 'ok' desc, is_rubric_current desc, verdicts.judged_at desc, verdicts.key asc
    ) = 1;
