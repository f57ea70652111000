# The embedded agent, which performs each case's script. The mocks need Node.
agent: script
