// Reads what the page carries. A trial's details are parsed only when they are wanted.
/** @import { Case, Details, Run, Trial } from "./types.js" */

/**
 * @typedef {object} Report
 * @property {Run} run
 * @property {string[]} agents
 * @property {Case[]} cases those that need attention first
 * @property {Map<string, Trial>} trials by id, in the order of `cases`
 */

/**
 * @template Data
 * @param {string} id
 * @returns {Data | undefined}
 */
export function embedded(id) {
  const text = document.getElementById(id)?.textContent;
  return text ? JSON.parse(text) : undefined;
}

const URGENCY = { failed: 0, errored: 1, ungraded: 2, passed: 4, skipped: 5 };
const FLAKY_URGENCY = 3;

/** @param {Case} one */
function urgency(one) {
  const ranks = one.cells.map((cell) => {
    if (cell.variant === "baseline" && cell.outcome === "failed") return URGENCY.passed;
    const flaky = cell.outcome === "passed" && cell.rate && cell.rate.passed < cell.rate.graded;
    return flaky ? FLAKY_URGENCY : URGENCY[cell.outcome];
  });
  return Math.min(...ranks);
}

/**
 * @param {Run} run
 * @returns {Report}
 */
export function reportOf(run) {
  const cases = run.cases
    .map((one) => ({ one, rank: urgency(one) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ one }) => one);
  const trials = new Map();
  for (const one of cases) {
    for (const cell of one.cells) {
      for (const trial of cell.trials) {
        trials.set(trial.id, Object.assign(trial, { case: one, cell }));
      }
    }
  }
  const agents = new Set(run.cases.flatMap((one) => one.cells.map((cell) => cell.agent)));
  return { run, agents: [...agents], cases, trials };
}

/**
 * @param {Trial} trial
 * @returns {Details}
 */
export function embeddedDetails(trial) {
  return { checks: embedded(`checks-${trial.id}`), evidence: embedded(`evidence-${trial.id}`) };
}

/**
 * What did not fit in the page comes from the server, where there still is one.
 * @param {Run} run
 * @param {Trial} trial
 * @returns {Promise<Details>}
 */
export async function detailsOf(run, trial) {
  const details = embeddedDetails(trial);
  if (!run.base || (details.checks && details.evidence)) return details;
  return fetch(`${run.base}details/${trial.id}`)
    .then((response) => response.json())
    .catch(() => details);
}

/**
 * Of some trials, the one to open first: a failure on the baseline is no news.
 * @param {Trial[]} trials
 */
export function mostTelling(trials) {
  const rank = (/** @type {Trial} */ trial) =>
    trial.cell.variant === "baseline" && ["passed", "failed"].includes(trial.outcome)
      ? Infinity
      : URGENCY[trial.outcome];
  return trials.reduce((best, trial) => (rank(trial) < rank(best) ? trial : best));
}

/**
 * The same repeat of the same case on the other side, or else any trial there.
 * @param {Trial} trial
 */
export function counterpart(trial) {
  const other = trial.case.cells.find(
    (cell) => cell.agent === trial.cell.agent && cell !== trial.cell,
  );
  return other?.trials.find(({ repeat }) => repeat === trial.repeat) ?? other?.trials[0];
}
