package dev.skillproof.check;

import dev.skillproof.io.document.Value;
import java.util.List;

/** The instructions of none of these skills reached the model. */
public record SkillNotLoaded(List<String> skills, LoadFilter filter) implements Check {
  static final String TYPE = "skill.not_loaded";

  public SkillNotLoaded {
    skills = List.copyOf(skills);
  }

  public static SkillNotLoaded of(String skill) {
    return new SkillNotLoaded(List.of(skill), LoadFilter.ANY);
  }

  static Check read(Arguments arguments) {
    return new SkillNotLoaded(arguments.list("skills", 1, Value::word), LoadFilter.read(arguments));
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return Phrases.list(skills) + " not loaded" + filter.describe();
  }

  @Override
  public boolean claimsAbsence() {
    return true;
  }

  @Override
  public Verdict judge(Observation observation) {
    var evidence = observation.evidence();
    var loaded = skills.stream().filter(skill -> filter.sees(skill, evidence)).toList();
    return loaded.isEmpty()
        ? Verdict.passed("the agent did not load " + Phrases.list(skills) + filter.describe())
        : Verdict.failed(
            "the agent loaded " + Phrases.list(loaded) + filter.describe(),
            LoadFilter.describeLoads(evidence));
  }
}
