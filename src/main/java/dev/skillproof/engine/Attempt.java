package dev.skillproof.engine;

import static java.util.Objects.requireNonNull;

import dev.skillproof.check.Checks;
import dev.skillproof.check.Grader;
import dev.skillproof.check.Observation;
import dev.skillproof.evidence.CheckResult;
import dev.skillproof.evidence.Evidence;
import dev.skillproof.evidence.Failure;
import dev.skillproof.evidence.FailureClass;
import dev.skillproof.evidence.Outcome;
import dev.skillproof.io.document.InvalidInput;
import dev.skillproof.io.document.Json;
import dev.skillproof.io.secrets.Masker;
import dev.skillproof.io.text.FileErrors;
import dev.skillproof.io.tree.Removal;
import dev.skillproof.io.tree.Spool;
import dev.skillproof.js.JsError;
import dev.skillproof.plan.Conversation;
import dev.skillproof.plan.Trial;
import dev.skillproof.plan.Variant;
import dev.skillproof.script.Script;
import dev.skillproof.store.Cache;
import dev.skillproof.store.Capture;
import dev.skillproof.store.Recordings;
import dev.skillproof.store.TrialFolder;
import dev.skillproof.world.Blueprint;
import dev.skillproof.world.SetupFailure;
import dev.skillproof.world.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One try at one trial: stage, drive, check. Its files live until it is closed. */
final class Attempt implements AutoCloseable {
  private final Workshop shop;
  private final Trial trial;
  private final Spool stream;
  private final Spool stderr;
  private final List<Path> temporary = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Site> sites = new ArrayList<>();
  private @Nullable Script script;
  private boolean replayed;
  private @Nullable String doubt;
  private @Nullable Grading grading;
  private @Nullable Capture capture;
  private List<CheckResult> checks = List.of();
  private boolean cached;

  Attempt(Workshop shop, Trial trial) {
    this.shop = shop;
    this.trial = trial;
    this.stream = new Spool(shop.grounds().scratch().fresh());
    this.stderr = new Spool(shop.grounds().scratch().fresh());
  }

  /** Never throws: whatever goes wrong is this trial's error, and no other's. */
  Finding run() {
    Failure failure;
    try {
      if (!findScript()) {
        return Finding.skipped(
            "the case has no script; add `script:` to it, or make one with `--record` on a live agent");
      }
      failure = shop.blueprints().whyNot(trial).orElse(null);
      if (failure == null) {
        failure = carryOut(shop.blueprints().of(trial));
      }
    } catch (SetupFailure e) {
      failure = Failure.of(FailureClass.SETUP, String.valueOf(e.getMessage()));
    } catch (Grader.Unavailable e) {
      failure = e.failure();
    } catch (IOException e) {
      failure = Failure.of(FailureClass.RUNTIME, FileErrors.describe(e));
    } catch (UncheckedIOException e) {
      failure = Failure.of(FailureClass.RUNTIME, FileErrors.describe(requireNonNull(e.getCause())));
    } catch (JsError | InvalidInput e) {
      failure = Failure.of(FailureClass.RUNTIME, String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      failure =
          Failure.of(FailureClass.RUNTIME, "skillproof ran out of memory")
              .withAdvice("lower `-j`, or allow more, as in JDK_JAVA_OPTIONS=-Xmx8g");
    } catch (RuntimeException | StackOverflowError e) {
      failure =
          Failure.of(
                  FailureClass.RUNTIME,
                  "internal error: "
                      + e
                      + " at "
                      + Stream.of(e.getStackTrace()).findFirst().orElse(null))
              .withAdvice("this is a bug in skillproof; please report it");
    }
    // An interrupt ends verifiers and mocks too, so no verdict reached since can be trusted.
    if (shop.grounds().processes().isCancelled()) {
      failure = Failure.of(FailureClass.CANCELLED, "the run was interrupted");
    }
    return finding(failure);
  }

  private Finding finding(@Nullable Failure failure) {
    return new Finding(
        failure,
        null,
        doubt,
        checks,
        List.copyOf(notes),
        capture,
        cached,
        grading == null ? null : grading.usage());
  }

  /** False where the agent needs a script and there is none. */
  private boolean findScript() {
    if (!shop.settings().isScripted(trial.agent())) {
      return true;
    }
    script = trial.spec().script();
    if (trial.agent().name().equals("nop")) {
      return true;
    }
    if (script == null) {
      var inputs = shop.fingerprints().ofRecording(trial.spec());
      var recording = shop.recordings().of(trial.named(), inputs).orElse(null);
      if (recording != null) {
        script = recording.script();
        replayed = true;
        if (!recording.inputs().equals(inputs)) {
          doubt =
              "the recording is stale: the skill or the prompt has changed since it was made; make it again with `--record`";
          notes.add(
              "The recording is stale: the skill or the prompt has changed since it was made.");
        }
      }
    }
    return script != null;
  }

  private @Nullable Failure carryOut(Blueprint blueprint) throws IOException, SetupFailure {
    var reuse = Reuse.of(shop, trial, blueprint, script, notes::add);
    var hit = reuse.flatMap(Reuse::hit);
    Site site;
    if (hit.isPresent()) {
      site = restore(blueprint, hit.get());
    } else {
      site = open(blueprint);
      var sinceFilled = reuse.isPresent() || runsBeforeAgent() ? site.watchFromHere() : null;
      var performance = performance(site);
      var blank = prepare(performance, blueprint);
      var performed = performance.perform(blank, site.stageSkills());
      capture = performed.capture();
      notes.addAll(capture.notes());
      site.requireSound();
      if (performed.failure() != null) {
        return performed.failure();
      }
      // Before the checks, because a verifier may change the World.
      if (reuse.isPresent()) {
        reuse.get().draft(temporary(), performed.capture(), site, requireNonNull(sinceFilled));
      }
    }
    judge(site, cached ? reuse.orElseThrow().key() : null);
    if (shop.grounds().processes().isCancelled()) {
      return null;
    }
    if (reuse.isPresent()) {
      reuse.get().keep(grading);
    }
    record();
    return null;
  }

  private boolean runsBeforeAgent() {
    return !trial.spec().stage().setup().isEmpty() || !trial.spec().preconditions().isEmpty();
  }

  private Site open(Blueprint blueprint) throws IOException {
    var site = Site.open(blueprint, shop.grounds());
    sites.add(site);
    if (shop.settings().keepWorlds()) {
      notes.add("The World is kept at " + site.world().folder());
    }
    site.fill();
    return site;
  }

  private Performance performance(Site site) {
    return new Performance(shop, trial, script, site, stream, stderr, this::temporary);
  }

  /** Setup and preconditions. */
  private Evidence prepare(Performance performance, Blueprint blueprint) throws SetupFailure {
    var site = performance.site();
    site.setUp();
    var blank = performance.blank(blueprint);
    var results =
        Checks.judge(
            trial.spec().preconditions(),
            new Observation(blank, site.world().folder(), site::verify, null, Set.of()));
    var unmet =
        results.stream().filter(result -> result.status() != CheckResult.Status.PASSED).toList();
    if (!unmet.isEmpty()) {
      checks = unmet;
      throw new SetupFailure("a precondition does not hold: " + unmet.getFirst().reason());
    }
    return blank;
  }

  private Site restore(Blueprint blueprint, Cache.Hit hit) throws IOException, SetupFailure {
    // Preconditions are checks, so they may have been edited; they need a World of their own.
    if (!trial.spec().preconditions().isEmpty()) {
      var _ = prepare(performance(open(blueprint)), blueprint);
    }
    var site = open(blueprint);
    hit.restore(site.world().folder());
    capture = hit.capture();
    cached = true;
    notes.addAll(hit.capture().notes());
    return site;
  }

  private void judge(Site site, @Nullable String reusedKey) throws SetupFailure {
    var taken = requireNonNull(capture);
    var evidence = taken.evidence();
    var world = site.world().folder();
    var judge = shop.settings().judge();
    grading =
        judge == null
            ? null
            : new Grading(
                shop, judge, temporary(), trial.spec().prompt(), evidence, world, reusedKey);
    int before = site.commands().size();
    var results =
        Checks.judge(
            trial.checks(),
            new Observation(
                evidence, world, site::verify, grading, shop.settings().allowedEvents()));
    capture =
        taken.withEvidence(
            evidence.withCommands(
                Stream.concat(evidence.commands().stream(), site.commands().stream().skip(before))
                    .toList()));
    // Only a verifier writes to the disk.
    if (site.commands().size() > before) {
      site.requireSound();
    }
    site.requireMocks();
    checks = results;
  }

  private void record() throws IOException {
    if (!shop.settings().recording()
        || replayed
        || trial.variant() != Variant.SKILL
        || trial.agent().name().equals("nop")) {
      return;
    }
    if (finding(null).outcome() != Outcome.PASSED) {
      notes.add("Not recorded: only a trial that passes is.");
      return;
    }
    var recorded =
        Recorder.record(
            requireNonNull(capture), trial.spec().conversation() instanceof Conversation.Simulated);
    var recording =
        new Recordings.Recording(
            trial.spec().title(),
            trial.named().occurrence(),
            trial.named().place(),
            trial.agent().label(),
            shop.fingerprints().ofRecording(trial.spec()),
            recorded.script());
    if (shop.recordings().save(trial.named(), recording, shop.masker())) {
      notes.add(
          "Recorded in "
              + shop.settings().folder().relativize(Recordings.fileOf(trial.named()))
              + (recorded.leftOut().isEmpty()
                  ? "."
                  : ", without what a script cannot do: "
                      + String.join(", ", recorded.leftOut())
                      + "."));
    }
  }

  /** Whether the agent's process said nothing at all. */
  boolean wasSilent() {
    return stream.isEmpty();
  }

  boolean reachedJudge() {
    return grading != null;
  }

  /** Stops the mocks, and writes the trial's files. */
  void writeTo(Path folder, Masker masker) throws IOException {
    if (capture != null) {
      capture.writeTo(folder, masker);
    }
    if (!sites.isEmpty()) {
      var mocks = sites.getLast().world().mocks();
      mocks.close();
      Capture.writeText(folder.resolve(TrialFolder.MOCKS), Json.pretty(mocks.services()), masker);
    }
    if (grading != null && !grading.transcript().isEmpty()) {
      Capture.writeText(folder.resolve(TrialFolder.JUDGE), grading.transcript(), masker);
    }
  }

  private Path temporary() {
    temporary.add(shop.grounds().scratch().fresh());
    return temporary.getLast();
  }

  @Override
  public void close() {
    try (stream;
        stderr) {
      sites.forEach(Site::close);
      for (var path : temporary) {
        Removal.remove(path);
      }
    } catch (IOException e) {
      // The scratch folder is cleared again when the run ends.
    }
  }
}
