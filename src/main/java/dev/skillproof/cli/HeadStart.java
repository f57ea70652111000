package dev.skillproof.cli;

import dev.skillproof.evidence.AvailableSkill;
import dev.skillproof.evidence.CheckResult;
import dev.skillproof.evidence.CommandRecord;
import dev.skillproof.evidence.Evidence;
import dev.skillproof.evidence.Turn;
import dev.skillproof.io.document.Json;
import dev.skillproof.store.TrialResult;
import java.util.List;

/**
 * Setting up the JSON writers is a quarter of a short run. Here a second core does it, while the
 * first reads the flags and the test files.
 */
final class HeadStart implements Runnable {
  static void begin(List<String> args) {
    if (!args.isEmpty() && args.getFirst().equals("run")) {
      Thread.ofPlatform().daemon().name("head start").start(new HeadStart());
    }
  }

  @Override
  public void run() {
    for (var type :
        List.of(
            TrialResult.class,
            CheckResult.class,
            Evidence.class,
            Turn.class,
            AvailableSkill.class,
            CommandRecord.class)) {
      var _ = Json.PRETTY.forType(type);
    }
    var _ = Json.MAPPER.readTree("{}");
  }
}
