// Lists, filters and sorts the attempts.

const SCORE_FILTERS = {
  zero: (score) => score === 0,
  partial: (score) => score > 0 && score < 100,
  full: (score) => score === 100,
};
const SORTS = {
  lowest: (a, b) => (a.score ?? Infinity) - (b.score ?? Infinity) || 0,
  highest: (a, b) => (b.score ?? -1) - (a.score ?? -1),
};

function labelsOf(attempt) {
  const labels = new Set([attempt.domain, attempt.difficulty, attempt.capability]);
  return [...labels].filter((label) => label && label !== "unclassified");
}

function searchedText(attempt) {
  const { run, turns } = attempt;
  const answer = (attempt.answer ?? []).map(([text]) => text).join("");
  const said = turns.flatMap((turn) => [turn.message, turn.command, turn.output]);
  const names = [`Task ${attempt.task_id}`, ...labelsOf(attempt), run.model, run.long_name, run.board];
  return [...names, attempt.prompt, answer, ...said].join("\n").toLowerCase();
}

function startBrowser(runs, attempts) {
  const allRuns = Object.values(runs);
  const choices = {
    model: allRuns.map((run) => run.model),
    suite: allRuns.map((run) => run.suite),
    outcome: allRuns.flatMap((run) => Object.keys(run.outcomes)),
  };
  for (const [name, values] of Object.entries(choices)) {
    byId(`filter-${name}`).append(...[...new Set(values)].sort().map((value) => new Option(value, value)));
  }
  const filters = [...Object.keys(choices), "score", "sort", "text"];
  let leftOut = 0;

  function attemptRow(attempt) {
    const labels = labelsOf(attempt);
    if (attempt.repeat_index) labels.push(`repeat ${attempt.repeat_index}`);
    if ("override_score" in attempt) labels.push("overridden");
    const cells = [
      element("span", "", element("span", "name", attempt.run.full_name), note(attempt.run.board)),
      element("span", "", `Task ${attempt.task_id}`, note(labels.join(" · "))),
      element("span", "", element("span", attempt.outcome === "graded" ? "tag" : "tag warning", attempt.outcome)),
      element("span", "", points(attempt.score), attempt.moved && note(`was ${points(attempt.moved.old_score)}`)),
    ];
    const body = () => attemptBody(attempt, link("Link to this answer", addressOf("answers", { open: attempt.key })));
    const row = foldedRow(cells, body, (opens) => change({ open: opens && attempt.key }, { draws: false }));
    row.className = "attempt";
    return row;
  }

  const show = pagedList(byId("attempts"), byId("more"), attemptRow, (shown, total) => {
    const count = total
      ? `Showing ${commas(shown)} of ${commas(total)}. Open a row to read it.`
      : "No attempt in this file matches.";
    byId("matches").textContent = count + (leftOut ? ` Another ${commas(leftOut)} are only in results.duckdb.` : "");
  });

  function draw(state) {
    for (const name of filters) {
      const field = byId(`filter-${name}`);
      if (field.value !== (state[name] ?? "")) field.value = state[name] ?? "";
    }
    const allows = (name, value) => !state[name] || state[name] === value;
    const allowsRun = (run) => allows("model", run.model) && allows("suite", run.suite);
    const filtered = attempts.filter((attempt) => allowsRun(attempt.run) && allows("outcome", attempt.outcome));
    const counts = allRuns.filter(allowsRun).flatMap((run) => Object.entries(run.outcomes));
    leftOut = counts.reduce((sum, [outcome, count]) => sum + (allows("outcome", outcome) ? count : 0), -filtered.length);
    const wanted = (state.text ?? "").trim().toLowerCase();
    const fits = Object.hasOwn(SCORE_FILTERS, state.score) ? SCORE_FILTERS[state.score] : () => true;
    const matches = filtered.filter(
      (attempt) => fits(attempt.score) && (!wanted || (attempt.searched ??= searchedText(attempt)).includes(wanted)),
    );
    if (Object.hasOwn(SORTS, state.sort)) matches.sort(SORTS[state.sort]);
    return show(matches, matches.findIndex((attempt) => attempt.key === state.open));
  }

  byId("browser").hidden = false;
  const change = follow("answers", draw);
  for (const name of filters) {
    const field = byId(`filter-${name}`);
    field.addEventListener(name === "text" ? "input" : "change", () => {
      // One step back undoes a whole search, and not one letter of it.
      const replaces = name === "text" && Boolean(stateOf("answers")?.text);
      change({ [name]: field.value, open: "" }, { replaces });
    });
  }
}
