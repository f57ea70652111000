package dev.skillproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.io.document.Json;
import dev.skillproof.testing.MockServers;
import dev.skillproof.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MockRunTest {
  private static final String PACK =
      """
      skill: ../skills/demo
      environment:
        mocks:
          - { kind: http, name: api, command: node, args: [./api.js], env: { GREETING: welcome }, expose_as: API, ready: { timeout_ms: 120000 } }
          - { kind: command, name: git, executable: ./git.sh }
          - { kind: mcp, name: crm, command: node, args: [./crm.mjs, stdio], env: { CRM_SETTING: "${API}" } }
          - { kind: http, name: server, command: node, args: [./crm.mjs, sse], expose_as: REMOTE, ready: { timeout_ms: 120000 } }
          - { kind: mcp, name: remote, transport: http, url: "${REMOTE}/mcp" }
      tests:
        - prompt: go
          setup: [git setup > setup.txt, printenv API]
          script:
            - shell: node -e 'fetch(process.env.API + "/greet").then(r => r.text()).then(console.log)' > api.txt
            - shell: git push "two words" > git.txt; env > env.txt
            - mcp: { server: crm, tool: where }
            - mcp: { server: remote, tool: lookup, args: { id: 7 } }
          expect:
            - file.contains: { path: setup.txt, text: mocked setup }
            - file.contains: { path: api.txt, text: welcome }
            - file.contains: { path: git.txt, text: mocked push two words }
            - verifier.succeeds: { run: git, args: [verify] }
            - verifier.succeeds: { run: printenv, args: [API] }
            - verifier.fails: { run: grep, args: [-e, CALLERS_OWN, -e, CRM_SETTING, env.txt] }
            - mock.called: { name: git, args: [push, two words] }
            - tool.called: { server: crm, tool: where, ok: true }
            - tool.called: { server: remote, tool: lookup, ok: true }
            - mock.called: { name: git, max: 1 }
      """;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void allKindsServeTheScriptAgent(boolean sandbox, @TempDir Path base) {
    var project =
        new Project(base)
            .skill("demo")
            .env("CALLERS_OWN", "callers-own")
            .write("tests/pack.yaml", PACK)
            .write("tests/git.sh", "#!/bin/sh\necho mocked \"$@\"");
    MockServers.api(project, "tests");
    MockServers.crm(project, "tests");
    var args = new ArrayList<>(List.of("run", "tests/pack.yaml", "--agent", "script", "--json"));
    if (sandbox) {
      SandboxRunTest.requireSandbox(project);
      args.add("--sandbox");
    }
    var result = project.run(args.toArray(String[]::new)).assertExit(0);

    assertThat(result.evidence(0).toString())
        .containsPattern("/tests http://127.0.0.1:\\d+ callers-own")
        .contains("customer 7");
    var services = Json.MAPPER.readTree(result.trialFolder(0).resolve("mock-services.json"));
    assertThat(services.valueStream().map(service -> service.get("name").asString()))
        .containsExactly("api", "server", "crm");
    assertThat(services.get(0).propertyNames())
        .containsExactly(
            "name", "startedAt", "readyAt", "stoppedAt", "exitCode", "stdout", "stderr");
    assertThat(services.get(0).get("stdout").asString()).endsWith("/greet\n");
  }
}
