package dev.skillproof.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.skillproof.evidence.AvailableSkill;
import dev.skillproof.evidence.Failure;
import dev.skillproof.evidence.FailureClass;
import dev.skillproof.io.document.Diagnostics;
import dev.skillproof.io.document.Documents;
import dev.skillproof.io.document.InvalidInput;
import dev.skillproof.io.text.FileErrors;
import dev.skillproof.io.tree.Stat;
import dev.skillproof.io.tree.Tree;
import dev.skillproof.mock.Mock;
import dev.skillproof.plan.Named;
import dev.skillproof.plan.Stage;
import dev.skillproof.plan.Trial;
import dev.skillproof.plan.Variant;
import dev.skillproof.skill.Skill;
import dev.skillproof.store.Recordings;
import dev.skillproof.store.RunFolder;
import dev.skillproof.world.Blueprint;
import dev.skillproof.world.StagedSkill;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Lists what goes into each trial's World. A folder is listed and digested once, however many
 * trials use it.
 */
public final class Blueprints {
  private static final String NEUTRAL_TEXT =
      """
      ---
      name: %s
      description: Explains a worked example of a checksum. Use only when the user asks for that example, and for nothing else.
      ---

      Add up the bytes of the word "skill", keep the remainder after dividing by 256, and explain each step.
      """
          .formatted(Stage.NEUTRAL);

  /** What a folder is copied as, which decides what is left out of it. */
  private enum Use {
    SKILL,
    FIXTURE
  }

  private record Source(Path path, Use use) {}

  private final Baseline baseline;
  private final Predicate<Path> isTestFile;
  private final Set<Path> expectations = new HashSet<>();
  private final Map<Source, Tree> trees = new ConcurrentHashMap<>();
  private final Map<Path, String> texts = new ConcurrentHashMap<>();
  private final Map<Tree, String> digests = Collections.synchronizedMap(new IdentityHashMap<>());

  /**
   * @param outputs what this run writes, which must not find its way into a World
   * @param isTestFile knows a Test Pack, a script or a report by its content, so that those of
   *     other runs stay out of a skill too
   */
  public Blueprints(
      List<Named> cases, Baseline baseline, List<Path> outputs, Predicate<Path> isTestFile) {
    this.baseline = baseline;
    this.isTestFile = isTestFile;
    var paths = new HashSet<>(outputs);
    cases.forEach(named ->
        paths.addAll(
            List.of(
                named.spec().position().file(),
                named.spec().stage().skill().folder().resolve("evals"))));
    paths.forEach(path -> expectations.add(real(path)));
  }

  /** Lists every trial's folders now, so that one past a limit is refused before anything runs. */
  public void verify(List<Trial> trials) {
    var diagnostics = new Diagnostics();
    for (var trial : trials) {
      try {
        var _ = trial.repeat() == 1 && whyNot(trial).isEmpty() ? of(trial) : null;
      } catch (UncheckedIOException e) {
        diagnostics.error(
            trial.spec().position(),
            "cannot stage this case: " + FileErrors.describe(requireNonNull(e.getCause())),
            "mend or remove that file");
      } catch (InvalidInput e) {
        diagnostics.addAll(e.diagnostics());
      }
    }
    diagnostics.throwIfErrors();
  }

  /** Why this trial's World cannot be made. */
  Optional<Failure> whyNot(Trial trial) {
    for (var input : trial.spec().stage().inputs()) {
      if (input instanceof Stage.Missing(var path, var reason)) {
        return Optional.of(
            Failure.of(FailureClass.SETUP, "the input `" + path + "` is missing: " + reason));
      }
    }
    return skills(trial).keySet().stream()
        .filter(skill -> skill.folderFor(trial.agent().name()).isEmpty())
        .findFirst()
        .map(skill ->
            Failure.of(
                    FailureClass.RENDER,
                    "the workspace does not build the skill `"
                        + skill.name()
                        + "` for "
                        + trial.agent().name()
                        + " in this case")
                .withAdvice("enable that target for the skill and the case, or use another agent"));
  }

  /** The skill that this trial puts to the test; none on the side without one. */
  Optional<Skill> subject(Trial trial) {
    var skill = trial.spec().stage().skill();
    return trial.variant() == Variant.SKILL ? Optional.of(skill) : baseline.of(skill);
  }

  private Map<Skill, AvailableSkill.Role> skills(Trial trial) {
    var skills = new LinkedHashMap<Skill, AvailableSkill.Role>();
    subject(trial).ifPresent(skill -> skills.put(skill, AvailableSkill.Role.UNDER_TEST));
    trial
        .spec()
        .stage()
        .supporting()
        .forEach(skill -> skills.put(skill, AvailableSkill.Role.SUPPORTING));
    trial
        .spec()
        .stage()
        .distractors()
        .forEach(skill -> skills.put(skill, AvailableSkill.Role.DISTRACTOR));
    return skills;
  }

  Blueprint of(Trial trial) {
    var stage = trial.spec().stage();
    var agent = trial.agent().name();
    var placed = new ArrayList<Blueprint.Placed>();
    var written = new TreeMap<String, String>();
    if (stage.fixture() != null) {
      placed.add(new Blueprint.Placed(Path.of(""), fixture(stage.fixture())));
    }
    for (var input : stage.inputs()) {
      switch (input) {
        case Stage.Copied(var path, var source) ->
            placed.add(place(Path.of(path).normalize(), source));
        case Stage.Inline(var path, var text) -> written.put(path, text);
        case Stage.Missing _ ->
            throw new IllegalStateException("a trial with a missing input is never staged");
      }
    }
    var bundles = new ArrayList<Blueprint.Bundle>();
    skills(trial).forEach((skill, role) -> bundles.add(bundle(skill, role, agent)));
    if (stage.neutralDistractor()) {
      bundles.add(
          new Blueprint.Bundle(
              new StagedSkill(Stage.NEUTRAL, AvailableSkill.Role.DISTRACTOR, NEUTRAL_TEXT),
              new Tree(List.of())));
    }
    if (trial.variant() == Variant.SKILL) {
      return new Blueprint(placed, written, stage.setup(), stage.mocks(), bundles, null);
    }
    var mocks = stage.mocks().stream().filter(mock -> !deliversSkills(mock)).toList();
    return new Blueprint(
        placed,
        written,
        stage.setup(),
        mocks,
        bundles,
        bundle(stage.skill(), AvailableSkill.Role.UNDER_TEST, agent).skill());
  }

  /** Such a server would hand the baseline the very skill that it must do without. */
  private static boolean deliversSkills(Mock mock) {
    return (mock instanceof Mock.StdioMcp stdio && stdio.providesSkillEvidence())
        || (mock instanceof Mock.HttpMcp http && http.providesSkillEvidence());
  }

  private Blueprint.Placed place(Path at, Path source) {
    if (Files.isDirectory(source)) {
      return new Blueprint.Placed(at, fixture(source));
    }
    try {
      var real = source.toRealPath();
      return new Blueprint.Placed(
          requireNonNullElse(at.getParent(), Path.of("")),
          new Tree(List.of(new Tree.File(requireNonNull(at.getFileName()), real, Stat.of(real)))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Blueprint.Bundle bundle(Skill skill, AvailableSkill.Role role, String agent) {
    var folder = skill.folderFor(agent).orElse(skill.folder());
    var text =
        texts.computeIfAbsent(
            folder, _ -> Documents.text(Skill.fileIn(folder).orElse(folder.resolve(Skill.FILE))));
    return new Blueprint.Bundle(new StagedSkill(skill.name(), role, text), skill(folder));
  }

  Tree skill(Path folder) {
    return tree(new Source(folder, Use.SKILL));
  }

  private Tree fixture(Path folder) {
    return tree(new Source(folder, Use.FIXTURE));
  }

  private Tree tree(Source wanted) {
    return trees.computeIfAbsent(
        wanted,
        source -> {
          var root = real(source.path());
          try {
            return Tree.of(root, Tree.Links.CONTAIN, path -> !isLeftOut(root, path, source.use()));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /**
   * What a test expects is never inside a World, and nothing in a World leads back to the user's
   * files.
   */
  private boolean isLeftOut(Path root, Path relative, Use use) {
    var path = root.resolve(relative);
    var name = relative.toString();
    if (expectations.contains(path)
        || relative.endsWith(".skillproof")
        || Recordings.isRecording(relative)) {
      return true;
    }
    return switch (use) {
      // A worktree's or submodule's `.git` is a file that names the real repository.
      case FIXTURE -> name.equals(".git") && !Files.isDirectory(path);
      case SKILL ->
          name.equals(".git")
              || name.equalsIgnoreCase("evals")
              || name.equals("skillproof.yaml")
              || name.startsWith("promptfooconfig.")
              || relative.endsWith("__pycache__")
              || relative.endsWith(".DS_Store")
              || isTestFile.test(path)
              || RunFolder.isOwn(path)
              || (name.matches("(?i)tests?") && holdsTests(path));
    };
  }

  /** The pack's fixtures and expected files lie beside it. */
  private boolean holdsTests(Path folder) {
    try {
      return Files.isDirectory(folder)
          && Tree.children(folder).stream()
              .anyMatch(file -> expectations.contains(file) || isTestFile.test(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether a file says what is expected, or what came of an earlier run. */
  boolean isWithheld(Path file) {
    return expectations.contains(real(file))
        || Recordings.isRecording(file)
        || isTestFile.test(file);
  }

  String digest(Tree tree) {
    return digest(tree, _ -> true);
  }

  /** Without its folders: git keeps no empty one, and one that holds only runs is staged empty. */
  String skillDigest(Tree tree) {
    return digest(tree, item -> !(item instanceof Tree.Folder));
  }

  /** A tree is listed for one use, so it is always asked for with the same filter. */
  private String digest(Tree tree, Predicate<Tree.Item> counts) {
    return digests.computeIfAbsent(
        tree,
        _ -> {
          try {
            return new Tree(tree.items().stream().filter(counts).toList()).digest();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      var parent = path.getParent();
      return parent == null ? path : real(parent).resolve(path.getFileName());
    }
  }
}
