package dev.skillproof.agent;

import dev.skillproof.agent.catalog.Agents;
import dev.skillproof.evidence.AvailableSkill;
import dev.skillproof.io.process.Command;
import dev.skillproof.io.process.Completed;
import dev.skillproof.io.process.Environment;
import dev.skillproof.io.process.Exit;
import dev.skillproof.io.process.Processes;
import dev.skillproof.io.process.Running;
import dev.skillproof.io.text.FileErrors;
import dev.skillproof.mock.Mocks;
import dev.skillproof.world.StagedSkill;
import dev.skillproof.world.World;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;

/**
 * Plays recorded streams to an adapter in place of a process, in chunks of any size, each with exit
 * code 0.
 */
final class Replay implements Processes {
  private static final String GREET =
      "---\nname: greet\ndescription: DESC-greet use when asked.\n---\nBODY-greet say hello.\n";

  private final Deque<byte[]> streams;
  private final IntSupplier chunkSize;

  private Replay(List<byte[]> streams, IntSupplier chunkSize) {
    this.streams = new ArrayDeque<>(streams);
    this.chunkSize = chunkSize;
  }

  /**
   * The reply to the last of the turns, in a World that holds the skill greet and is named as in
   * the transcripts.
   */
  static Reply of(String agent, Path home, IntSupplier chunkSize, byte[]... turns)
      throws IOException {
    var skills = List.of(new StagedSkill("greet", AvailableSkill.Role.UNDER_TEST, GREET));
    var world = new World(home, Path.of("/world"), home, home, skills, Mocks.NONE, null);
    var nowhere = OutputStream.nullOutputStream();
    var launch =
        new Launch(
            new Profile.Isolated(world, null, null),
            Launch.Program.USUAL,
            Duration.ZERO,
            nowhere,
            nowhere);
    var caller =
        new Environment(Map.of("HOME", home.resolve("user").toString(), "PATH", home.toString()));
    try (var agents = new Agents(caller, home, new Replay(List.of(turns), chunkSize));
        var session = agents.get(agent).open(launch)) {
      var replies = new ArrayList<Reply>();
      while (replies.size() < turns.length) {
        replies.add(session.turn("Do the task.", null));
      }
      return replies.getLast();
    }
  }

  static Reply of(String agent, Path home, byte[]... turns) throws IOException {
    return of(agent, home, () -> 8192, turns);
  }

  @Override
  public Running start(Command command, OutputStream stdout, OutputStream stderr) {
    var bytes = streams.remove();
    try {
      int at = 0;
      while (at < bytes.length) {
        int size = Math.min(chunkSize.getAsInt(), bytes.length - at);
        stdout.write(bytes, at, size);
        at += size;
      }
      return new Ended(new Exit.Exited(0));
    } catch (IOException e) {
      return new Ended(new Exit.OutputLost(FileErrors.reason(e)));
    }
  }

  private record Ended(Exit await) implements Running {
    @Override
    public long pid() {
      return 0;
    }

    @Override
    public OutputStream input() {
      return OutputStream.nullOutputStream();
    }

    @Override
    public boolean isAlive() {
      return false;
    }

    @Override
    public void stop() {}

    @Override
    public void close() {}
  }

  @Override
  public Completed run(Command command) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long detach(Command command, Path log) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<String> sandboxProblem() {
    return Optional.empty();
  }

  @Override
  public void cancel() {}

  @Override
  public boolean isCancelled() {
    return false;
  }

  @Override
  public boolean pause(Duration time) {
    return true;
  }

  @Override
  public void close() {}
}
