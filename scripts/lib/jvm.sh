# shellcheck shell=sh
# How the JVM is started. Sourced by the checkout's launcher and by the packaged one.

# A run is short and mostly waits for other programs, so a quick start and a small heap beat peak speed.
# Logging is off because the JVM would write its warnings to standard output.
jvm_flags='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms32m -Xmn24m -XX:MaxRAMPercentage=50 -XX:-UsePerfData -Xshare:auto
  -Xlog:disable -XX:+DisplayVMOutputToStderr --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow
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

# make_archive JAVA JAR ARCHIVE EXAMPLE: records the classes that a usual run loads, which halves start-up.
# The archive only speeds things up, so failing to make it is no error.
make_archive() (
  use_utf8
  work=$(mktemp -d) || exit 0
  cd "$work" || exit 0
  # shellcheck disable=SC2086 # the flags are separate words
  env -i PATH="$PATH" LC_ALL="$LC_ALL" HOME="$work" "$1" $jvm_flags "-XX:ArchiveClassesAtExit=$3.$$" -jar "$2" \
    run "$4" --agent script >/dev/null 2>&1 </dev/null || true
  [ ! -s "$3.$$" ] || mv -f "$3.$$" "$3"
  cd / && rm -rf "$work"
)
