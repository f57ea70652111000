package dev.skillproof.skillset.tests;

import dev.skillproof.io.document.Diagnostic;
import dev.skillproof.io.document.InvalidInput;
import dev.skillproof.skillset.runs.Cache;
import dev.skillproof.skillset.runs.Providers;
import dev.skillproof.skillset.runs.Shelf;
import dev.skillproof.skillset.runs.Worksite;
import dev.skillproof.skillset.source.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The declared tests of a workspace, ready to be run. */
public final class Suite {
  private final Workspace workspace;
  private final Declarations declarations;
  private final Shelf shelf;
  private final Providers providers;

  /** Throws {@link InvalidInput} for what stops every test. */
  public Suite(Path root, Providers providers) throws IOException {
    this.workspace = Workspace.read(root, Workspace.Evals.STRICT);
    this.declarations = Declarations.find(workspace);
    this.shelf =
        new Shelf(Cache.of(root, workspace.config(), providers.environment()), Shelf.Kind.DECLARED);
    this.providers = providers;
  }

  public Shelf shelf() {
    return shelf;
  }

  /** Every test, by name. Throws {@link InvalidInput} where there is none. */
  public List<String> names() {
    if (declarations.names().isEmpty()) {
      throw new InvalidInput(
          Diagnostic.error("test.none", null, "this workspace declares no test")
              .withHint(Declarations.whereToDeclare()));
    }
    return declarations.names();
  }

  public TestOutcome run(String name) throws IOException {
    try {
      if (providers.processes().isCancelled()) {
        throw new InvalidInput(
            Diagnostic.error("test.cancelled", null, "interrupted before the test `" + name + "`"));
      }
      return new DeclaredRun(workspace, shelf, providers).run(declarations.read(name));
    } catch (InvalidInput invalid) {
      return new TestOutcome.Aborted(
          name, Worksite.describe(invalid, workspace.root()), invalid.diagnostics());
    }
  }
}
