# shellcheck shell=sh
# How the JVM is started. Sourced by the checkout's launcher and by the packaged one.

# A run is short and mostly waits for other programs, so a quick start and a small heap beat peak speed.
# Logging is off because the JVM would write its warnings to standard output.
jvm_flags='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms32m -Xmn24m -XX:MaxRAMPercentage=50 -XX:+UseCompressedOops -XX:-UsePerfData
  -Xlog:disable -XX:+DisplayVMOutputToStderr --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow
  -Dpicocli.converters.excludes=java.sql.+,java.time.+ -Dpicocli.disable.closures=true
  -Duser.language=en -Duser.country=US'

# Without a UTF-8 locale the JVM garbles file names and arguments. Agents get the caller's own locale back.
use_utf8() {
  case ${LC_ALL:-} in C.UTF-8 | C.utf8) return ;; esac
  export SKILLPROOF_CALLER_LC_ALL="${LC_ALL:-}"
  if [ -d /System/Library ]; then LC_ALL=en_US.UTF-8; else LC_ALL=C.UTF-8; fi
  export LC_ALL
}

# start_jvm JAVA JAR ARCHIVE ARG...
start_jvm() {
  java=$1 jar=$2 archive=$3
  shift 3
  use_utf8
  terminal=false
  [ -t 1 ] && [ -t 2 ] && terminal=true
  # shellcheck disable=SC2086 # the flags are separate words
  exec "$java" $jvm_flags "-XX:SharedArchiveFile=$archive" -Dskillproof.terminal=$terminal -jar "$jar" "$@"
}

# make_archive JAVA JAR ARCHIVE EXAMPLES: records the classes that the usual commands load, which halves start-up.
# The archive only speeds things up, so failing to make it is no error.
make_archive() (
  use_utf8
  work=$(mktemp -d) || exit 0
  trap 'rm -rf "$work" "$3.$$"' EXIT
  cd "$work" && cp -R "$4/release-notes" "$4/skillset-workspace" . && chmod -R u+w . || exit 0
  # The adapters are rehearsed on a stand-in that only prints a closing event. No agent CLI is started.
  printf '#!/bin/sh\necho %s\n' "'"'{"type":"result","subtype":"success","is_error":false,"result":"ok"}'"'" >agent
  chmod +x agent
  # shellcheck disable=SC2086 # the flags are separate words
  env -i PATH="$PATH" LC_ALL="$LC_ALL" HOME="$work" SKILLPROOF_CLAUDE_BIN="$work/agent" SKILLPROOF_CODEX_BIN="$work/agent" \
    SKILLPROOF_PI_BIN="$work/agent" SKILLPROOF_CURSOR_BIN="$work/agent" \
    "$1" $jvm_flags -XX:DumpLoadedClassList=classes -cp "$2" dev.skillproof.cli.Rehearsal \
    'run release-notes' 'run release-notes --agent claude-code --agent codex --agent pi --json' \
    'run release-notes --agent claude-code --scripted --cache' 'check release-notes/skills/release-notes' \
    'build --yes --root skillset-workspace' 'test --root skillset-workspace' >/dev/null 2>&1 </dev/null || true
  # shellcheck disable=SC2086 # the flags are separate words
  "$1" $jvm_flags -Xshare:dump -XX:+AOTClassLinking -XX:SharedClassListFile=classes "-XX:SharedArchiveFile=$3.$$" -cp "$2" >/dev/null 2>&1 || exit 0
  mv -f "$3.$$" "$3" || true
)
