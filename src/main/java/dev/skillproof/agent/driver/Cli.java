package dev.skillproof.agent.driver;

import dev.skillproof.agent.scripted.Dialect;
import dev.skillproof.world.World;
import java.io.IOException;
import java.util.Optional;

/** What is particular to one agent CLI. One instance serves a whole run, from many threads. */
public interface Cli {
  Product product();

  Login login();

  /** Nothing for a CLI that cannot be pointed at a scripted model. */
  Optional<Dialect> dialect(World world);

  /** Configures the CLI in the World's home. */
  Dialogue isolated(Isolation isolation) throws IOException, Refusal;

  /** Prepares the CLI to run as the user has set it up. */
  Dialogue inherited(Inheritance inheritance) throws IOException, Refusal;
}
