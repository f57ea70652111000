package dev.skillproof.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Processes of every kind that tends to be left behind. Each names a folder, by which it is found.
 */
public final class Strays {
  public static final int COUNT = 5;

  private Strays() {}

  /**
   * Shell lines that start a child, an orphan, one in a new session, one deaf to SIGTERM, and a
   * daemon that is all of these and has no variables. All hold the shell's output open.
   */
  public static String start(Path folder) {
    return """
    d='%s'; mkdir -p "$d"; s='touch "$0/stray-$1"; sleep 600; :'
    sh -c "$s" "$d" 1 &
    (sh -c "$s" "$d" 2 &)
    setsid sh -c "$s" "$d" 3 &
    sh -c "trap '' TERM; $s" "$d" 4 &
    (env -i setsid -f sh -c "trap '' TERM; $s" "$d" 5 &)
    for n in 1 2 3 4 5; do until [ -e "$d/stray-$n" ]; do sleep 0.01; done; done
    """
        .formatted(folder);
  }

  public static void await(Path folder) {
    Spawned.until(
        "the strays run",
        () ->
            IntStream.rangeClosed(1, COUNT)
                .allMatch(n -> Files.exists(folder.resolve("stray-" + n))));
  }

  /** The live processes that have the folder as an argument. */
  public static List<Long> alive(Path folder) {
    return ProcessHandle.allProcesses()
        .filter(process ->
            process.info().arguments().stream()
                .flatMap(Arrays::stream)
                .anyMatch(folder.toString()::equals))
        .map(ProcessHandle::pid)
        .filter(Spawned::isRunning)
        .toList();
  }
}
