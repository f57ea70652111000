// The head of the overview: what the run came to, what it took, and how far to trust it.
import { count, h, paged, whole } from "./dom.js";
import { figureList, localTime, mark, outcomeBar, prose, tone, total } from "./widgets.js";
/** @import { Report } from "./data.js" */
/** @import { Run } from "./types.js" */

/** @param {Report} report */
export function summaryCard({ run, trials }) {
  const { info, summary } = run;
  const onBaseline = [...trials.values()].filter(
    (trial) => trial.outcome === "failed" && trial.cell.variant === "baseline",
  ).length;
  const notes = h("ul", "");
  const moreNotes = paged(notes, run.notes, 6, (note) => h("li", "", prose(note)));
  return h(
    "section",
    "card summary",
    h(
      "div",
      "headline",
      h(
        "div",
        "",
        h("h1", { tabindex: "-1" }, mark(tone(info.state, run.exitCode)), run.result),
        h(
          "p",
          "",
          run.counts,
          h("span", "soft", ` · ${count(run.cases.length, "case")} · `, localTime(info.startedAt)),
        ),
      ),
      figureList(run.figures),
    ),
    outcomeBar(summary, info.planned, onBaseline),
    unfinished(run),
    run.notes.length > 0 && h("div", "notes", notes, moreNotes),
  );
}

/** @param {Run} run */
function unfinished({ info, summary, base }) {
  const done = `${whole(total(summary))} of ${count(info.planned, "trial")}`;
  if (info.state === "running") {
    const next = base ? "Reload to see more." : "This file shows it as it was then.";
    return h("p", "notice running", `This run is still going, with ${done} finished. ${next}`);
  }
  const how = info.endedAt ? "interrupted" : "killed";
  return (
    info.state === "cancelled" &&
    h(
      "p",
      "notice cancelled",
      `This run was ${how}, with ${done} stored. It is not a whole result.`,
    )
  );
}
