package dev.skillproof.skillset.output;

import dev.skillproof.io.document.Diagnostic;
import dev.skillproof.io.document.Diagnostics;
import dev.skillproof.io.document.InvalidInput;
import dev.skillproof.io.document.Position;
import dev.skillproof.skillset.render.Renderer;
import dev.skillproof.skillset.source.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The result of checking a workspace.
 *
 * @param findings the errors make the check fail
 * @param repaired what {@code --write} wrote
 */
public record Check(Drift drift, List<Diagnostic> findings, Build.Written repaired) {
  /** Throws {@link InvalidInput} where the source does not compile. */
  public static Check run(Path root, boolean lint, boolean repair) throws IOException {
    var diagnostics = new Diagnostics();
    var workspace = Workspace.read(root, Workspace.Evals.STRICT, diagnostics);
    var remarks = lint ? SkillLint.check(workspace) : List.<Diagnostic>of();
    Build build;
    try {
      build = new Build(workspace, Renderer.render(workspace, diagnostics), root, Area.ALL);
    } catch (InvalidInput invalid) {
      // Lint alone lets the check go on; beside other mistakes it is part of the same report.
      diagnostics.addAll(remarks);
      throw new InvalidInput(diagnostics.all());
    }
    var findings = new ArrayList<>(build.rendering().warnings());
    findings.addAll(remarks);
    var drift = build.drift();
    if (repair && remarks.isEmpty() && drift.state() != Drift.State.CURRENT) {
      var outcome = build.apply(Set.of());
      findings.addAll(outcome.diagnostics());
      return new Check(
          outcome.ok() ? build.drift() : outcome.before(), findings, outcome.written());
    }
    findings.addAll(drift.blockers());
    if (lint && drift.state() == Drift.State.NO_OUTPUT_BASELINE) {
      findings.add(
          Diagnostic.error(
                  "output.never-built", null, "nothing has been built in this workspace yet")
              .withHint("run `skillproof build --yes`"));
    } else {
      drift.changes().stream().map(change -> finding(root, change)).forEach(findings::add);
    }
    return new Check(drift, findings, Build.Written.NOTHING);
  }

  static Diagnostic finding(Path top, Change change) {
    var found =
        Diagnostic.error(
            "output." + change.kind().label(),
            Position.startOf(top.resolve(change.path())),
            change.kind().label()
                + ": "
                + change.path()
                + (change.edited() ? " (not as a build left it)" : ""));
    return change.edited()
        ? found.withHint(
            "make the edit in .skillset/; `skillproof build --yes` backs this file up and "
                + (change.kind() == Change.Kind.REMOVED ? "deletes it" : "replaces it"))
        : found;
  }

  /** With {@code strict}, warnings fail too. */
  public List<Diagnostic> failures(boolean strict) {
    return findings.stream()
        .filter(finding ->
            finding.isError() || (strict && finding.severity() == Diagnostic.Severity.WARNING))
        .toList();
  }
}
