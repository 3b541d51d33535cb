-- Rounded, so that the order in which threads add cannot change a result.
create temp macro weighted_mean(score, weight) as
round(fsum(score * weight) / fsum(case when score is not null then weight end), 9);

create temp macro percent(fraction) as round(100 * favg(fraction::double), 9);

create temp macro lacks_answer(outcome, score_key, sanitized_key) as
outcome in ('pending', 'request_error', 'unavailable') and score_key is null and sanitized_key is null;

create temp macro is_real_gap(p_adjusted, ci_low, ci_high) as p_adjusted < 0.05 and (ci_low > 0 or ci_high < 0);

create temp macro band(score) as
case
    when score < 60 then 'not-suitable'
    when score < 80 then 'requires-validation'
    else 'strong-candidate'
end;
