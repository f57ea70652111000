package dev.skillproof.io.process;

import java.time.Duration;

/**
 * The pids that the system has handed out since a process started. No other can be its descendant,
 * which spares each command a look at every older process. Pids go round a ring, so they are
 * counted often enough that no lap is missed; after a longer gap, every pid counts as new.
 */
final class NewPids {
  /** Within this time the system hands out fewer than {@link #MOST_IN_A_GAP} pids. */
  private static final Duration LONGEST_GAP = Duration.ofMillis(500);

  private static final long MOST_IN_A_GAP = 8192;

  /** Zero where there is no /proc. */
  private static final long RING =
      Long.parseLong("0" + ProcessEntry.file("sys/kernel", "pid_max").strip());

  private final long first;
  private long handedOut;
  private long countedAt = System.nanoTime();

  NewPids(long first) {
    this.first = first;
  }

  void count() {
    long began = System.nanoTime();
    var newest = ProcessEntry.file("sys/kernel", "ns_last_pid").strip();
    if (RING == 0 || System.nanoTime() - countedAt > LONGEST_GAP.toNanos()) {
      handedOut = RING;
    } else if (newest.isEmpty()) {
      handedOut += MOST_IN_A_GAP;
    } else {
      handedOut += Math.floorMod(Long.parseLong(newest) - first - handedOut, RING);
    }
    countedAt = began;
  }

  /** As of the last count. */
  boolean includes(long pid) {
    return handedOut >= RING || Math.floorMod(pid - first, RING) <= handedOut;
  }
}
