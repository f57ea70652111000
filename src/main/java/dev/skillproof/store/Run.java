package dev.skillproof.store;

import static java.util.stream.Collectors.joining;

import dev.skillproof.io.document.InvalidInput;
import dev.skillproof.io.text.Text;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A run with its finished trials, in plan order. */
public record Run(RunInfo info, Path dir, List<TrialResult> trials) {
  public Run {
    trials = trials.stream().sorted(Comparator.comparingInt(TrialResult::index)).toList();
  }

  /** The trial with this id, or the only one whose id starts so. Its folder's path will do too. */
  public TrialResult trial(String typed) {
    var start = typed.strip().replaceAll("/+$|^.*trials/", "").toLowerCase(Locale.ROOT);
    var found = trials.stream().filter(trial -> trial.id().startsWith(start)).toList();
    if (found.size() == 1) {
      return found.getFirst();
    }
    var some =
        (found.isEmpty() ? trials : found)
            .stream()
                .limit(5)
                .map(trial -> trial.id() + " (" + Text.clip(trial.title(), 40) + ")")
                .collect(joining(", "));
    throw InvalidInput.usage(
        (found.isEmpty() ? "no trial" : "more than one trial")
            + " of run "
            + info.runId()
            + " has an id that starts `"
            + typed
            + "`",
        trials.isEmpty()
            ? "none of its trials has finished"
            : "among its trials are " + some + "; `skillproof show --json` has all the ids");
  }

  public TrialFolder folderOf(TrialResult trial) {
    return new TrialFolder(dir, RunFolder.trialPath(trial.id()));
  }
}
