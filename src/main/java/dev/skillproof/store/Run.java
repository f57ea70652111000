package dev.skillproof.store;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** A run with its finished trials, in plan order. */
public record Run(RunInfo info, Path dir, List<TrialResult> trials) {
  public Run {
    trials = trials.stream().sorted(Comparator.comparingInt(TrialResult::index)).toList();
  }

  public TrialFolder folderOf(TrialResult trial) {
    return new TrialFolder(dir.resolve(RunFolder.trialPath(trial.id())));
  }
}
