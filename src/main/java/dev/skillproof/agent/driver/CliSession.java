package dev.skillproof.agent.driver;

import dev.skillproof.agent.Failures;
import dev.skillproof.agent.Launch;
import dev.skillproof.agent.Profile;
import dev.skillproof.agent.Reply;
import dev.skillproof.agent.Session;
import dev.skillproof.agent.TurnLog;
import dev.skillproof.agent.scripted.Performance;
import dev.skillproof.evidence.Failure;
import dev.skillproof.evidence.FailureClass;
import dev.skillproof.io.process.Processes;
import dev.skillproof.world.StagedSkill;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A conversation with a CLI: a process for each turn. */
final class CliSession implements Session {
  private final Product product;
  private final Launch launch;
  private final Setup setup;
  private final Dialogue dialogue;
  private final @Nullable Performance performance;
  private final Processes processes;
  private final Quota quota = new Quota();
  private int turn;

  CliSession(
      Product product,
      Launch launch,
      Setup setup,
      Dialogue dialogue,
      @Nullable Performance performance,
      Processes processes) {
    this.product = product;
    this.launch = launch;
    this.setup = setup;
    this.dialogue = dialogue;
    this.performance = performance;
    this.processes = processes;
  }

  @Override
  public Reply turn(String prompt, @Nullable String invoke) throws IOException {
    var skills =
        setup instanceof Isolation isolation ? isolation.world().skills() : List.<StagedSkill>of();
    var log = new TurnLog(product.name(), ++turn, setup.folder(), skills);
    if (performance != null) {
      performance.beginTurn(turn, invoke);
    }
    var exchange = dialogue.next(prompt, invoke, log);
    var command =
        setup
            .executable()
            .command(exchange.args(), setup.folder(), setup.environment())
            .withInput(exchange.input())
            .withTimeout(launch.timeout())
            .inSandbox(setup.sandbox());
    var process = new CliProcess(product, launch, exchange.reader(), command);
    process.run(processes, quota);
    setup.restoreLogins();
    var failure =
        setup instanceof Inheritance inheritance
            ? process.concludeProbe(inheritance)
            : process.concludeTrial();
    return log.reply(
        failure != null ? failure : brokenPromise(log), exchange.input(), process.record(turn));
  }

  /** The CLI finished, but not under the conditions that it was started for. */
  private @Nullable Failure brokenPromise(TurnLog log) {
    if (launch.profile() instanceof Profile.Toolless && log.hasCalls()) {
      return Failure.of(
          FailureClass.RUNTIME,
          product.name() + " called a tool, though it was to answer without any");
    }
    return performance == null
        ? null
        : performance
            .missedSkill()
            .map(skill -> Failures.skillNotOffered(product.name(), skill))
            .orElse(null);
  }

  @Override
  public void close() {
    if (performance != null) {
      performance.close();
    }
  }
}
