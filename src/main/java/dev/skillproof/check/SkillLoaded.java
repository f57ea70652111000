package dev.skillproof.check;

import dev.skillproof.io.document.Value;
import java.util.List;

/** The instructions of each of these skills reached the model. */
public record SkillLoaded(List<String> skills, LoadFilter filter) implements Check {
  static final String TYPE = "skill.loaded";

  public SkillLoaded {
    skills = List.copyOf(skills);
  }

  public static SkillLoaded of(String skill) {
    return new SkillLoaded(List.of(skill), LoadFilter.ANY);
  }

  static Check read(Arguments arguments) {
    return new SkillLoaded(arguments.list("skills", 1, Value::word), LoadFilter.read(arguments));
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return Phrases.list(skills) + " loaded" + filter.describe();
  }

  @Override
  public Verdict judge(Observation observation) {
    var evidence = observation.evidence();
    var missing = skills.stream().filter(skill -> !filter.sees(skill, evidence)).toList();
    return missing.isEmpty()
        ? Verdict.passed("the agent loaded " + Phrases.list(skills) + filter.describe())
        : Verdict.failed(
            "the agent did not load " + Phrases.list(missing) + filter.describe(),
            LoadFilter.describeLoads(evidence));
  }
}
