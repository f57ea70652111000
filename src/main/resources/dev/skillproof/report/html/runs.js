// The list of stored runs, which only `view` serves.
import { count, h, paged } from "./dom.js";
import { card, localTime, mark, outcomeBar, tally, tone, total } from "./widgets.js";
/** @import { Listing } from "./types.js" */

/** @param {Listing} listing */
export function runsView({ runs, unreadable }) {
  const list = h("ul", "runs");
  const more = paged(list, runs, 100, runItem);
  return card(
    "Runs",
    count(runs.length, "run"),
    runs.length === 0 && h("p", "empty", "No run is stored in .skillproof/runs."),
    list,
    more,
    unreadable.map((cause) => h("p", "foot", `Cannot read ${cause}`)),
  );
}

/** @param {Listing["runs"][0]} run */
function runItem({ dir, state, startedAt, planned, exitCode, summary, agents }) {
  const name = dir.slice(dir.lastIndexOf("/") + 1);
  const missing = planned - total(summary);
  const result = tone(state, exitCode);
  return h(
    "li",
    "",
    mark(result, result),
    h(
      "div",
      "",
      h("a", { class: "title", href: `/runs/${encodeURIComponent(name)}/` }, name),
      h("div", "soft", localTime(startedAt), agents.length > 0 && ` · ${agents.join(", ")}`),
    ),
    h(
      "div",
      "",
      h(
        "div",
        "tags",
        tally(summary),
        missing > 0 && `, ${missing} not finished`,
        state !== "completed" && h("span", "badge", state),
      ),
      outcomeBar(summary, planned),
    ),
  );
}
