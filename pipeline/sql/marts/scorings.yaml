comment: One row per scoring of a run. A run gets one whenever its results, tasks or checkers have changed.
score: The run's score then.
is_complete: Every planned attempt had a score.
is_current: The run's newest scoring.
is_latest_change: Made by the last command that replaced any scoring; `diff` shows these.
weights_hash: Of the tasks' ids and weights, which can move a total when no attempt moves.
