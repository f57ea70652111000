package dev.skillproof.agent;

import dev.skillproof.io.process.Environment;
import dev.skillproof.world.World;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What an isolated agent gets of the caller's variables, before those of its own provider. */
public final class AgentEnvironment {
  private static final Set<String> ALLOWED =
      Set.of(
          "PATH",
          "SHELL",
          "TERM",
          "TZ",
          "USER",
          "LOGNAME",
          "LANG",
          "LANGUAGE",
          "SSL_CERT_FILE",
          "SSL_CERT_DIR",
          "NODE_EXTRA_CA_CERTS",
          "REQUESTS_CA_BUNDLE",
          "CURL_CA_BUNDLE");
  private static final Set<String> PROXIES =
      Set.of("http_proxy", "https_proxy", "all_proxy", "no_proxy", "node_use_env_proxy");

  private AgentEnvironment() {}

  /** The allow-list, each variable that the user named, the mocks' and the World's own folders. */
  public static Environment of(Environment caller, World world, Launch.Program program) {
    return caller
        .only(name ->
            ALLOWED.contains(name)
                || name.startsWith("LC_")
                || isProxy(name)
                || program.variables().contains(name))
        .with(world.mocks().variables())
        .with(Map.of("HOME", world.home().toString(), "TMPDIR", world.tmp().toString()));
  }

  /** With the command mocks ahead of the real programs. */
  public static Environment withCommandMocks(Environment environment, World world) {
    return world.mocks().commandFolder().map(environment::withFirstOnPath).orElse(environment);
  }

  public static boolean isProxy(String name) {
    return PROXIES.contains(name.toLowerCase(Locale.ROOT));
  }
}
