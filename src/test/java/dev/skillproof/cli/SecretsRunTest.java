package dev.skillproof.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.MockServers;
import dev.skillproof.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsRunTest {
  private static final String KEY = "sk-dummy-Qw83nZpL05vTx7RbKc2Y";
  private static final String LOGIN = "login-Hd72mVs9Xe41GtUa6Fj0";
  private static final String RENEWED = "renewed-Bn56kWy3Ci80OrPz";
  private static final String OTHER = "other-Jl19aEq4Dm27SfNh5";

  /** Puts its key and login everywhere that it can, and renews the login on the way. */
  private static final String AGENT =
      """
      case $1 in --version) exit;; esac
      prompt=$(cat)
      login=$CODEX_HOME/auth.json
      old=$(cut -d'"' -f6 "$login")
      echo '{"tokens":{"access_token":"%s"}}' > "$login"
      all="$SERVICE_KEY $old $(cut -d'"' -f6 "$login")"
      echo "$all" | tee leak.txt before.txt "name-$SERVICE_KEY" >&2
      printf %%s "$SERVICE_KEY" | base64 > encoded.txt
      deploy $all >&2
      case $prompt in *crash*) exit 1;; esac
      echo '{"type":"item.completed","item":{"id":"1","type":"agent_message","text":"'"$all"'"}}'
      echo '{"type":"turn.completed","usage":{"input_tokens":1,"cached_input_tokens":0,"output_tokens":1}}'
      """
          .formatted(RENEWED);

  private static final String PACK =
      """
      skill: skills/demo
      environment:
        mocks:
          - { kind: command, name: deploy, executable: deploy.sh }
          - { kind: http, name: api, command: sh, args: [-c, "echo $OTHER_TOKEN; exec node api.js"], expose_as: API, ready: { timeout_ms: 120000 } }
      tests:
        - prompt: checks see the real text
          expect: [output.matches: { pattern: "^sk-dummy-Q.* login-H.* renewed-B" }]
        - prompt: reasons quote it
          setup: [echo $OTHER_TOKEN | tee before.txt]
          expect:
            - output.contains: { text: absent }
            - file.contains: { path: leak.txt, text: absent }
            - file.changes_within: { paths: [elsewhere/] }
            - mock.called: { name: deploy, max: 0 }
            - verifier.succeeds: { run: sh, args: [-c, "echo $OTHER_TOKEN >&2; cat leak.txt; exit 1"] }
        - prompt: crash
          expect: [output.contains: { text: absent }]
        - prompt: setup fails
          setup: [echo $OTHER_TOKEN >&2; false]
          expect: [output.contains: { text: absent }]
      """;

  @Test
  void nothingStoredOrPrintedHoldsACredential(@TempDir Path base) throws IOException {
    var project =
        new Project(base)
            .skill("demo")
            .env("SERVICE_KEY", KEY)
            .env("OTHER_TOKEN", OTHER)
            .program("codex", AGENT)
            .write("../home/.codex/auth.json", "{\"tokens\":{\"access_token\":\"" + LOGIN + "\"}}")
            .write("deploy.sh", "#!/bin/sh\necho \"$@\"")
            .write("pack.yaml", PACK);
    MockServers.api(project, ".");

    var json =
        project.run(
            "run",
            "pack.yaml",
            "--agent",
            "codex",
            "--env",
            "SERVICE_KEY",
            "-j",
            "1",
            "--cache",
            "--record",
            "--json",
            "-o",
            "r.xml",
            "-o",
            "r.md",
            "-o",
            "r.csv");
    assertThat(json.outcomes())
        .as(json.text())
        .containsExactly("passed", "failed/assertion", "errored/runtime", "errored/setup");
    var printed =
        json.text()
            + project
                .run("run", "pack.yaml", "--agent", "codex", "--env", "SERVICE_KEY", "-j", "1")
                .text()
            + project.run("show").text();

    var secrets =
        List.of(
            KEY, LOGIN, RENEWED, OTHER, Base64.getEncoder().encodeToString(KEY.getBytes(UTF_8)));
    assertThat(printed).contains("[masked]").doesNotContain(secrets);
    try (var files = Files.walk(base)) {
      for (var file :
          files
              .filter(Files::isRegularFile)
              .filter(path -> !path.endsWith("auth.json") && !path.startsWith(project.bin()))
              .toList()) {
        assertThat(file + "\n" + Files.readString(file, ISO_8859_1)).doesNotContain(secrets);
      }
    }
  }

  @Test
  void aPasswordThatIsOneOfOurOwnWordsLeavesTheRunReadable(@TempDir Path base) {
    var project =
        new Project(base)
            .skill("demo")
            .env("A_PASSWORD", "assertion")
            .env("B_PASSWORD", "toolCalls")
            .env("C_PASSWORD", "evidence")
            .env("SONAR_PROJECT_KEY", "billing-service")
            .write(
                "pack.yaml",
                """
                skill: skills/demo
                tests:
                  - prompt: billing-service
                    script: [shell: echo evidence, say: assertion]
                    expect: [output.contains: { text: absent }]
                """);

    var run =
        project
            .run("run", "pack.yaml", "--agent", "script", "--json", "-o", "r.html")
            .assertExit(1);

    assertThat(run.outcomes()).containsExactly("failed/assertion");
    assertThat(run.trial(0).get("case").asString()).isEqualTo("billing-service");
    assertThat(run.evidence(0).at("/toolCalls/0/args/command").asString())
        .isEqualTo("echo [masked]");
    assertThat(project.run("show", "--trial", run.trial(0).get("id").asString()).text())
        .contains("echo [masked]");
  }

  @Test
  void aSecretThatWasTypedIsNotEchoed(@TempDir Path base) {
    var project =
        new Project(base)
            .skill("demo")
            .env("SERVICE_KEY", KEY)
            .write(
                "pack.yaml",
                "skill: skills/demo\ntests: [{ prompt: use %s, expect: [output.contains: { text: a }] }]"
                    .formatted(KEY));

    assertThat(
            List.of(
                project.run("run", "pack.yaml", "--list"),
                project.run("run", "pack.yaml", "--list", "--json"),
                project.run("run", "pack.yaml", "--key=" + KEY)))
        .allSatisfy(result -> assertThat(result.text()).contains("[masked]").doesNotContain(KEY));
  }
}
