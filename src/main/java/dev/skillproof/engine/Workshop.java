package dev.skillproof.engine;

import dev.skillproof.agent.Agent;
import dev.skillproof.agent.catalog.Agents;
import dev.skillproof.io.secrets.Masker;
import dev.skillproof.io.secrets.Secrets;
import dev.skillproof.plan.AgentChoice;
import dev.skillproof.store.Cache;
import dev.skillproof.store.Recordings;
import dev.skillproof.store.RunFolder;
import dev.skillproof.world.Site;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What all the trials of a run work with.
 *
 * @param cache null where evidence is not reused
 */
record Workshop(
    Settings settings,
    Site.Grounds grounds,
    Agents agents,
    Blueprints blueprints,
    Fingerprints fingerprints,
    Recordings recordings,
    @Nullable Cache cache,
    Secrets secrets,
    BackOff backOff,
    RunFolder run) {

  Agent agent(AgentChoice choice) {
    return agents.get(choice.name());
  }

  Optional<String> version(AgentChoice choice) {
    return agent(choice).version(settings.programOf(choice));
  }

  /**
   * What answers to a choice on this machine: the CLI's version, and the model that it is set to.
   */
  String program(AgentChoice choice) {
    return version(choice).orElse("") + "\n" + agent(choice).modelSettings();
  }

  /** Asked anew each time, because a CLI may refresh its token in the middle of a trial. */
  Masker masker() {
    return secrets.refreshed().masker();
  }
}
