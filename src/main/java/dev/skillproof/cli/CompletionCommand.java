package dev.skillproof.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "completion",
    description = "Print a completion script for bash or zsh.",
    footer = {
      "",
      "Examples:",
      "  source <(skillproof completion)",
      "  skillproof completion bash > ~/.local/share/bash-completion/completions/skillproof"
    })
final class CompletionCommand extends Subcommand {
  enum Shell {
    BASH,
    ZSH
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "SHELL",
      description = "bash or zsh; one script serves both.")
  Shell shell = Shell.BASH;

  @Override
  int run(Host host) {
    host.out().print(AutoComplete.bash("skillproof", Commands.root()));
    return 0;
  }
}
