package dev.skillproof.doctor;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.skillproof.agent.Launch;
import dev.skillproof.agent.catalog.Agents;
import dev.skillproof.agent.driver.CliAgent;
import dev.skillproof.io.process.Environment;
import dev.skillproof.io.process.Processes;
import dev.skillproof.world.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Examines the agent CLIs. No model is asked, so it costs no tokens. */
public final class Doctor {
  /** What {@code doctor --json} prints. */
  @JsonPropertyOrder({"format", "ok"})
  public record Report(List<Checkup> agents) {
    @JsonProperty
    public String format() {
      return "skillproof.doctor/1";
    }

    /**
     * A CLI that is absent or logged out is a fact about the machine; one that fails is a fault.
     */
    @JsonProperty
    public boolean ok() {
      return agents.stream().noneMatch(agent -> agent.scriptedTrial() == Checkup.Trial.FAILED);
    }
  }

  private Doctor() {}

  /** {@code listener} hears of each CLI as soon as it has been examined. */
  public static Report examine(
      Environment caller, Path folder, Processes processes, Consumer<Checkup> listener)
      throws IOException {
    var found = new ArrayList<Checkup>();
    try (var agents = new Agents(caller, folder, processes);
        var scratch = Scratch.open(caller)) {
      for (var agent : agents.clis()) {
        var checkup = examine(agent, scratch);
        if (processes.isCancelled()) {
          break;
        }
        found.add(checkup);
        listener.accept(checkup);
      }
    }
    return new Report(found);
  }

  private static Checkup examine(CliAgent agent, Scratch scratch) throws IOException {
    var product = agent.product();
    var executable = agent.executable(Launch.Program.USUAL).map(Path::toString);
    if (executable.isEmpty()) {
      return new Checkup(
          agent.name(), null, null, null, Checkup.Trial.NOT_RUN, null, product.installAdvice());
    }
    var version = agent.version(Launch.Program.USUAL).orElse(null);
    boolean loggedIn = agent.isLoggedIn();
    var advice = loggedIn ? null : product.login();
    var world = SmokeTrial.stage(scratch.fresh());
    if (!agent.takesScriptedModel(world)) {
      return new Checkup(
          agent.name(),
          executable.get(),
          version,
          loggedIn,
          Checkup.Trial.NOT_RUN,
          "this CLI cannot be pointed at a scripted model",
          advice);
    }
    var problem = SmokeTrial.problem(agent, world);
    return new Checkup(
        agent.name(),
        executable.get(),
        version,
        loggedIn,
        problem.isEmpty() ? Checkup.Trial.PASSED : Checkup.Trial.FAILED,
        problem.orElse(null),
        advice);
  }
}
