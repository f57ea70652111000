package dev.skillproof.testing;

import java.nio.file.Files;

/** Writes the servers that tests use as mocks. */
public final class MockServers {
  private MockServers() {}

  /** {@code node crm.mjs stdio|json|sse} in {@code folder}: an MCP server on the official SDK. */
  public static Project crm(Project project, String folder) {
    var modules = Repo.ROOT.resolve(".tools/node_modules");
    Repo.require(
        Files.isDirectory(modules.resolve("@modelcontextprotocol/sdk")),
        "the MCP SDK is not installed; scripts/test installs it");
    project
        .withTools()
        .write(
            folder + "/crm.mjs",
            Project.io(
                () -> Files.readString(Repo.ROOT.resolve("src/test/resources/mock/crm.mjs"))));
    Project.io(
        () -> Files.createSymbolicLink(project.path(folder).resolve("node_modules"), modules));
    return project;
  }

  /** {@code node api.js} in {@code folder}: answers with its GREETING, and dies at {@code /die}. */
  public static Project api(Project project, String folder) {
    return project
        .withTools()
        .write(
            folder + "/api.js",
            """
            require("http").createServer((request, response) => {
              console.log(request.url);
              if (request.url === "/die") {
                console.error("told to die");
                process.exit(4);
              }
              response.statusCode = request.url === "/never" ? 503 : 200;
              response.end(process.env.GREETING ?? "hello");
            }).listen(process.env.PORT, "127.0.0.1");
            """);
  }
}
