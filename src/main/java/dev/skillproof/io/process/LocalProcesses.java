package dev.skillproof.io.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.skillproof.io.text.FileErrors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Processes on this machine. */
public final class LocalProcesses implements Processes {
  private final Set<Child> children = ConcurrentHashMap.newKeySet();
  private final CountDownLatch cancelled = new CountDownLatch(1);

  /** {@code caller} is the environment that skillproof itself was started in. */
  public static Processes create(Environment caller) {
    return new LocalProcesses();
  }

  @Override
  public Running start(Command command, OutputStream stdout, OutputStream stderr) {
    var child = new Child(command);
    children.add(child);
    child.begin(stdout, stderr);
    return child;
  }

  @Override
  public Completed run(Command command) {
    var started = Instant.now();
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var exit = start(command, out, err).await();
    return new Completed(
        exit,
        out.toString(UTF_8),
        err.toString(UTF_8),
        started,
        Duration.between(started, Instant.now()));
  }

  @Override
  public void cancel() {
    cancelled.countDown();
    children.forEach(child -> child.end(new Exit.Cancelled()));
  }

  @Override
  public boolean isCancelled() {
    return cancelled.getCount() == 0;
  }

  @Override
  public boolean pause(Duration time) {
    try {
      return !cancelled.await(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      return false;
    }
  }

  @Override
  public void close() {
    children.forEach(Child::stop);
  }

  private final class Child implements Running {
    private final Command command;
    private final List<Thread> pumps = new ArrayList<>();
    private final AtomicReference<@Nullable Exit> forced = new AtomicReference<>();
    private volatile @Nullable Process process;

    Child(Command command) {
      this.command = command;
    }

    void begin(OutputStream stdout, OutputStream stderr) {
      var program = command.environment().find(command.argv().getFirst(), command.folder());
      if (isCancelled() || program.isEmpty() || command.sandbox() != null) {
        forced.set(
            isCancelled()
                ? new Exit.Cancelled()
                : new Exit.NotStarted(
                    program.isEmpty() ? "not found" : "no sandbox", program.isEmpty()));
        return;
      }
      var argv = new ArrayList<>(command.argv());
      argv.set(0, program.get().toString());
      var builder = new ProcessBuilder(argv).directory(command.folder().toFile());
      builder.environment().clear();
      builder.environment().putAll(command.environment().variables());
      try {
        var started = builder.start();
        process = started;
        pump(started.getInputStream(), stdout);
        pump(started.getErrorStream(), stderr);
        var input = command.input();
        if (input != null) {
          Thread.ofVirtual()
              .start(() -> {
                try (var in = started.getOutputStream()) {
                  in.write(input.getBytes(UTF_8));
                } catch (IOException e) {
                  // A process need not read its input.
                }
              });
        }
      } catch (IOException e) {
        forced.set(new Exit.NotStarted(FileErrors.reason(e), false));
      }
    }

    private void pump(InputStream from, OutputStream to) {
      pumps.add(
          Thread.ofPlatform()
              .daemon()
              .start(() -> {
                try {
                  from.transferTo(to);
                } catch (IOException e) {
                  end(new Exit.OutputLost(FileErrors.reason(e)));
                }
              }));
    }

    void end(Exit why) {
      forced.compareAndSet(null, why);
      var started = process;
      if (started != null) {
        started.descendants().forEach(ProcessHandle::destroyForcibly);
        started.toHandle().destroyForcibly();
      }
    }

    @Override
    public long pid() {
      return process == null ? 0 : process.pid();
    }

    @Override
    public OutputStream input() {
      return process == null ? OutputStream.nullOutputStream() : process.getOutputStream();
    }

    @Override
    public boolean isAlive() {
      return process != null && process.isAlive();
    }

    @Override
    public Exit await() {
      var started = process;
      try {
        if (started != null) {
          if (!command.timeout().isZero() && !started.waitFor(command.timeout())) {
            end(new Exit.TimedOut(command.timeout()));
          }
          var exit = new Exit.Exited(started.waitFor());
          for (var pump : pumps) {
            pump.join(1000);
          }
          forced.compareAndSet(null, exit);
        }
      } catch (InterruptedException e) {
        end(new Exit.Cancelled());
      }
      children.remove(this);
      return requireNonNull(forced.get());
    }

    @Override
    public void stop() {
      if (isAlive()) {
        end(new Exit.Stopped());
      }
    }

    @Override
    public void close() {
      stop();
      await();
    }
  }
}
