package dev.skillproof.script;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The steps of a whole conversation. */
public record Script(List<Step> steps) {
  /**
   * One turn of the agent.
   *
   * @param actions never a {@link Step.Say} or a {@link Step.User}
   * @param answer empty where the turn ends without one
   */
  public record Turn(List<Step> actions, String answer) {}

  public Script {
    steps = List.copyOf(steps);
  }

  /**
   * The agent's turn with this number, from 1. Past the end of the script it does and says nothing.
   */
  public Turn turn(int number) {
    var actions = new ArrayList<Step>();
    int current = 1;
    boolean answered = false;
    for (var step : steps) {
      // A user's step ends the agent's turn too, unless an answer just did.
      if (step instanceof Step.Say || (step instanceof Step.User && !answered)) {
        if (current++ == number) {
          return new Turn(List.copyOf(actions), step instanceof Step.Say(var text) ? text : "");
        }
      } else if (current == number && !(step instanceof Step.User)) {
        actions.add(step);
      }
      answered = step instanceof Step.Say;
    }
    return new Turn(List.copyOf(actions), "");
  }

  /** What the simulated user says, in order. */
  public List<String> userReplies() {
    return steps.stream()
        .flatMap(step -> step instanceof Step.User(var text) ? Stream.of(text) : Stream.empty())
        .toList();
  }
}
