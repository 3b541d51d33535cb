"use strict";
// Shows one attempt. Text only ever enters the page as text nodes.

const byId = (id) => document.getElementById(id);
const commas = (count) => count.toLocaleString("en");
const points = (score) => score?.toFixed(1) ?? "–";

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

const note = (text) => text && element("span", "note", text);
const titled = (title, ...content) => (content.some(Boolean) ? [element("h4", "", title), ...content] : []);
const block = (text, className) => text && element("pre", className, text);

function answerBlock(attempt) {
  const pieces = attempt.answer.map(([text, marks]) => {
    if (!marks.length) return text;
    const criteria = marks.map((index) => attempt.criteria[index]);
    const mark = element("mark", criteria.some((criterion) => criterion.is_fatal) ? "fatal" : "", text);
    mark.title = criteria.map((criterion) => criterion.id).join(", ");
    mark.dataset.criteria = marks.join(" ");
    return mark;
  });
  return pieces.length ? element("pre", attempt.script ? "answer" : "answer prose", ...pieces) : note("Empty.");
}

function check(word, tone, ...content) {
  return element("div", "check", element("span", `tag ${tone}`, word), element("div", "", ...content));
}

const READINGS = {
  wrong: (field) => `Read as ${field.read_as}. The key is ${field.key}.`,
  hedged: (field) => `It commits to no single answer. The key is ${field.key}.`,
  unreadable: (field) => `No answer could be read. The key is ${field.key}.`,
  "wrong in the twin": () => "Right here, but it counts only if it is right in the twin question too.",
};

function criterionRow(criterion, index) {
  const [word, tone] = criterion.is_fatal ? ["Fatal", "failed"] : criterion.is_passed ? ["Met", "passed"] : ["Missed", ""];
  const quoted = criterion.evidence ? `: “${criterion.evidence}”` : "";
  const row = criterion.description
    ? check(word, tone, criterion.description, note(criterion.id + quoted))
    : check(word, tone, criterion.id + quoted, note(READINGS[criterion.result]?.(criterion)));
  for (const [event, isOn] of [["pointerenter", true], ["pointerleave", false]]) {
    row.addEventListener(event, () => {
      for (const mark of row.parentNode.querySelectorAll(`mark[data-criteria~="${index}"]`)) {
        mark.classList.toggle("chosen", isOn);
      }
    });
  }
  return row;
}

function caseRow(run) {
  const [word, tone] = run.is_passed ? ["Passed", "passed"] : run.is_passed === false ? ["Failed", "failed"] : ["Ran", ""];
  const facts = [`Case ${run.index}`, run.reason, "exit_code" in run && `exit status ${run.exit_code}`];
  const output = [note(run.stdout ? "Output" : "No output"), block(run.stdout)];
  const errors = run.stderr ? [note("Error output"), block(run.stderr)] : [];
  const wanted = !run.is_passed && "expected" in run ? [note("Expected"), block(run.expected)] : [];
  const inputs = run.inputs && element("details", "", element("summary", "note", "Input files"), block(run.inputs));
  return check(word, tone, facts.filter(Boolean).join(" · "), ...output, ...wanted, ...errors, inputs);
}

function turnRow(turn) {
  const parts = [
    ["The agent asks", turn.sent, "prose"],
    ["Reasoning", turn.reasoning, "prose"],
    ["Message", turn.message, "prose"],
    ["Command", turn.command, "command"],
    [turn.tool === "log" ? "Log" : "Result", [turn.output?.trimEnd(), turn.note].filter(Boolean).join("\n")],
    ["Submitted", turn.submission],
  ].filter(([, text]) => text);
  const shown = parts.flatMap(([title, text, style]) => [note(title), block(text, style)]);
  return check(`Turn ${turn.turn_index + 1}`, turn.reject_rule ? "failed" : "", ...shown);
}

function alerts(attempt) {
  return [
    attempt.error && `${"score" in attempt ? "Nothing to grade" : "Not scored"}: ${attempt.error}`,
    attempt.moved && `The last rescore moved this from ${points(attempt.moved.old_score)} (${attempt.moved.cause}).`,
    attempt.reject_rule && `Rejected by the screen, and never run (${attempt.reject_rule}): ${attempt.reject_reason ?? ""}`,
    attempt.is_critical_error && "A fatal error fails every criterion, or those that its rule names.",
    attempt.is_stuffed && "A bare list of keywords got no credit.",
    attempt.is_truncated && "The answer was cut off before it ended.",
    "override_score" in attempt &&
      `Overridden by a reviewer to ${attempt.override_score.toFixed(1)}: ${attempt.override_reason ?? ""}`,
  ].filter(Boolean).map((text) => element("p", "alert", text));
}

function attemptBody(attempt, ownLink) {
  const partOf = (shown, count) => shown.length < count && note(`${shown.length} of ${commas(count)} are shown.`);
  // Then the transcript ends with the answer, and the script repeats it.
  const isSubmitted = attempt.script && attempt.turns.some((turn) => turn.submission);
  return element(
    "div",
    "body",
    ...alerts(attempt),
    ...titled("Prompt", block(attempt.prompt, "prose")),
    ...titled("Transcript", ...attempt.turns.map(turnRow), partOf(attempt.turns, attempt.turn_count)),
    ...titled("Reasoning, which is not scored", block(attempt.reasoning, "prose")),
    ...titled("Answer", note(!isSubmitted && attempt.excerpt), attempt.answer && !isSubmitted && answerBlock(attempt)),
    ...titled("Criteria", ...attempt.criteria.map(criterionRow), partOf(attempt.criteria, attempt.criteria_count)),
    ...titled(isSubmitted ? "Script made from the submission" : "Script taken from the answer", block(attempt.script)),
    ...titled("Cases", ...attempt.cases.map(caseRow), partOf(attempt.cases, attempt.case_count)),
    ownLink,
  );
}
