package dev.skillproof.report.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.Project;
import dev.skillproof.testing.Served;
import dev.skillproof.testing.Spawned;
import dev.skillproof.testing.StoredRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewTest {
  private static final String RUN = ".skillproof/runs/first";
  private static final String OK = "HTTP/1.1 200";
  private static final String MISSING = "HTTP/1.1 404";

  private Project project;

  @BeforeEach
  void storeARun(@TempDir Path base) {
    project = new Project(base);
    new StoredRun().skill("the first case", "pf").writeTo(project, RUN);
  }

  @Test
  void servesOnLoopbackUnderItsOwnNamesOnlyUntilCancelled() {
    var served = Served.start(project);
    try (served) {
      assertThat(served.url()).matches("http://127\\.0\\.0\\.1:\\d+/");
      for (var host : List.of("127.0.0.1:" + served.port(), "LOCALHOST:9")) {
        assertThat(served.send("GET /", host)).startsWith(OK).contains("the first case");
      }
      for (var host :
          List.of(
              "site.example",
              "localhost.site.example",
              "127.0.0.1.site.example:" + served.port(),
              "")) {
        assertThat(served.send("GET /", host))
            .as(host)
            .startsWith("HTTP/1.1 403")
            .doesNotContain("the first case");
      }
      assertThat(served.send("DELETE /", "localhost")).startsWith("HTTP/1.1 405");
      assertThat(served.send("HEAD /", "localhost")).startsWith(OK).doesNotContain("<html");
    }
    assertThat(served.exit()).isCompletedWithValue(0);
  }

  @Test
  void nothingOutsideTheRunsIsServedByPathOrByLink() throws IOException {
    var secret = project.write("private/stderr.txt", "not for the page").path("private/stderr.txt");
    new StoredRun().skill("not for the page", "p").writeTo(project, "private");
    project.write(RUN + "/trials/t0/changes/after/page.html", "<script>alert(1)</script>");
    Files.createSymbolicLink(project.path(RUN + "/trials/t0/stderr.txt"), secret);
    Files.createSymbolicLink(project.path(RUN + "/trials/t1"), project.path("private"));
    Files.createSymbolicLink(project.path(".skillproof/runs/linked"), project.path("private"));
    try (var served = Served.start(project, "first")) {
      assertThat(served.get("/runs/first/trials/t0/changes/after/page.html"))
          .startsWith(OK)
          .contains("text/plain", "nosniff", "sandbox", "<script>alert(1)</script>");
      for (var path :
          List.of(
              "/../../../private/stderr.txt",
              "/runs/first/%2e%2e/%2e%2e/%2e%2e/private/stderr.txt",
              "/runs/first/..%2f..%2f..%2fprivate/stderr.txt",
              "/runs/../.gitignore",
              "/runs/first/" + secret,
              "/runs/first/trials/t0/stderr.txt",
              "/runs/first/trials/t1/stderr.txt",
              "/runs/first/trials",
              "/runs/first/%00",
              "/runs/linked/",
              "/runs/linked/stderr.txt",
              "/details/t9")) {
        assertThat(served.get(path)).as(path).startsWith(MISSING);
      }
      for (var path : List.of("/", "/runs/", "/details/t0", "/details/t1")) {
        assertThat(served.get(path))
            .as(path)
            .startsWith(OK)
            .doesNotContain("not for the page", "runs/linked");
      }
    }
  }

  @Test
  void aReloadShowsTheTrialsThatHaveFinishedSince() {
    project
        .skill("notes")
        .write(
            "tests.yaml",
            """
            skill: skills/notes
            tests:
              - { description: the quick one, prompt: a, expect: [{ output.contains: { text: ok } }], script: [{ say: ok }] }
              - description: the slow one
                prompt: b
                expect: [{ output.contains: { text: ok } }]
                script: [{ shell: "until [ -e '%s' ]; do sleep 0.05; done" }, { say: ok }]
            """
                .formatted(project.path("go")));
    var run =
        CompletableFuture.supplyAsync(
            () -> project.run("run", "tests.yaml", "--agent", "script", "--out", "live"),
            task -> Thread.ofPlatform().start(task));
    Spawned.until(
        "the run starts", () -> run.isDone() || Files.exists(project.path("live/report.json")));
    try (var served = Served.start(project, "live")) {
      Spawned.until("a trial is shown", () -> served.get("/").contains("the quick one"));
      assertThat(served.get("/")).contains("\"state\":\"running\"").doesNotContain("the slow one");
      project.write("go", "");
      run.join().assertExit(0);
      assertThat(served.get("/")).contains("\"state\":\"completed\"", "the slow one");
    } finally {
      project.write("go", "");
    }
  }

  @Test
  void aDamagedRunOrTrialSaysSoAndSparesTheOthers() {
    project
        .write(".skillproof/runs/damaged/report.json", "{")
        .write(RUN + "/trials/t1/evidence.json", "{");
    try (var served = Served.start(project, "first")) {
      assertThat(served.get("/runs/damaged/")).startsWith("HTTP/1.1 500").contains("damaged");
      assertThat(served.get("/runs/")).startsWith(OK).contains("runs/first", "damaged: ");
      assertThat(served.get("/"))
          .startsWith(OK)
          .contains("the evidence cannot be read")
          .endsWith("</html>\n");
    }
  }

  @Test
  void aPortThatCannotBeUsedAndAnUnknownRunAreRefused() {
    try (var served = Served.start(project)) {
      assertThat(project.run("view", "--port", String.valueOf(served.port())).assertExit(2).err())
          .contains("cannot listen on port " + served.port(), "choose another");
    }
    assertThat(project.run("view", "--port", "70000").assertExit(2).err())
        .contains("is not a port");
    assertThat(project.run("view", "absent").assertExit(2).err())
        .contains("neither a run folder nor");
  }
}
