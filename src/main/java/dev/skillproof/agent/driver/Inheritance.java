package dev.skillproof.agent.driver;

import dev.skillproof.agent.Launch;
import dev.skillproof.agent.Profile;
import dev.skillproof.io.process.Environment;
import dev.skillproof.io.process.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The setup of a CLI that runs with the user's own home and variables. */
public final class Inheritance extends Setup {
  private final Profile.Inherited profile;
  private boolean answersInFile;

  Inheritance(
      Executable executable,
      Launch.Program program,
      Environment caller,
      Profile.Inherited profile) {
    super(executable, program, caller);
    this.profile = profile;
  }

  public Profile.Inherited profile() {
    return profile;
  }

  /** Where the CLI is told to write its answer, which is then not looked for in its events. */
  public Path claimAnswerFile() {
    answersInFile = true;
    return profile.finalMessage();
  }

  /** {@code --plugin-dir} for each bundle. */
  public List<String> pluginFlags() {
    return profile.plugins().values().stream()
        .flatMap(bundle -> Stream.of("--plugin-dir", bundle.toAbsolutePath().toString()))
        .toList();
  }

  boolean answersInFile() {
    return answersInFile;
  }

  @Override
  Path folder() {
    return profile.folder();
  }

  @Override
  @Nullable Sandbox sandbox() {
    return null;
  }
}
