package dev.skillproof.io.process;

import java.io.OutputStream;
import java.time.Duration;

/**
 * The one way to start a process. There is one for each invocation, and nothing it starts outlives
 * it.
 */
public interface Processes extends AutoCloseable {
  /**
   * Starts the command and copies its output to the sinks as it comes, each from one thread. A sink
   * that throws ends the process with {@link Exit.OutputLost}. Failure to start is an {@link Exit}
   * too.
   */
  Running start(Command command, OutputStream stdout, OutputStream stderr);

  /** Runs to the end, keeping a bounded part of the output. */
  Completed run(Command command);

  /** Ends every process, and refuses new ones, with {@link Exit.Cancelled}. */
  void cancel();

  boolean isCancelled();

  /** Waits, unless cancelled first. Gives whether the whole time passed. */
  boolean pause(Duration time);

  @Override
  void close();
}
