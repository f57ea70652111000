package dev.skillproof.report;

import dev.skillproof.evidence.Evidence;
import dev.skillproof.evidence.MockCall;
import dev.skillproof.evidence.Remark;
import dev.skillproof.evidence.SkillLoad;
import dev.skillproof.evidence.ToolCall;
import dev.skillproof.evidence.Turn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;

/** A trial's conversation, remarks, calls and loads, in the order in which they happened. */
public final class Timeline {
  /** One thing that happened. */
  public sealed interface Entry {}

  /** The user's message, or the agent's answer. */
  public record Message(Turn turn) implements Entry {}

  public record Said(Remark remark) implements Entry {}

  public record Call(ToolCall call) implements Entry {}

  public record Load(SkillLoad load) implements Entry {}

  /** A mock's call carries no time, so it follows its turn's tool calls. */
  public record Mocked(MockCall call) implements Entry {}

  /** Where an entry stands among those that follow one tool call. */
  private enum Rank {
    PROMPT,
    CALL,
    LOAD,
    REMARK,
    MOCK,
    ANSWER
  }

  private record Placed(int turn, int afterCalls, Rank rank, Entry entry) {}

  private Timeline() {}

  public static List<Entry> of(Evidence evidence) {
    var placed = new ArrayList<Placed>();
    var calls = new HashMap<Integer, List<ToolCall>>();
    for (var call : evidence.toolCalls()) {
      var soFar = calls.computeIfAbsent(call.turn(), _ -> new ArrayList<>());
      soFar.add(call);
      placed.add(new Placed(call.turn(), soFar.size(), Rank.CALL, new Call(call)));
    }
    for (var turn : evidence.turns()) {
      placed.add(
          turn.role() == Turn.Role.USER
              ? new Placed(turn.turn(), 0, Rank.PROMPT, new Message(turn))
              : new Placed(turn.turn(), Integer.MAX_VALUE, Rank.ANSWER, new Message(turn)));
    }
    evidence
        .skillsLoaded()
        .forEach(load ->
            placed.add(
                new Placed(
                    load.turn(),
                    callsBefore(load, calls.getOrDefault(load.turn(), List.of())),
                    Rank.LOAD,
                    new Load(load))));
    evidence
        .remarks()
        .forEach(remark ->
            placed.add(
                new Placed(remark.turn(), remark.afterCalls(), Rank.REMARK, new Said(remark))));
    evidence
        .mockCalls()
        .forEach(call ->
            placed.add(new Placed(call.turn(), Integer.MAX_VALUE, Rank.MOCK, new Mocked(call))));
    return placed.stream()
        .sorted(
            Comparator.comparingInt(Placed::turn)
                .thenComparingInt(Placed::afterCalls)
                .thenComparing(Placed::rank))
        .map(Placed::entry)
        .toList();
  }

  /**
   * Many calls may be under way in the millisecond of a load, so of those the one that names the
   * skill is taken to have delivered it.
   */
  private static int callsBefore(SkillLoad load, List<ToolCall> calls) {
    if (load.source().equals(SkillLoad.EXPLICIT)) {
      return 0;
    }
    int before = 0;
    for (var call : calls) {
      if (call.startedAt() > load.startedAt()) {
        break;
      }
      before++;
      if (call.startedAt() + call.durationMs() >= load.startedAt()
          && call.args().toString().contains(load.skill())) {
        break;
      }
    }
    return before;
  }
}
