#!/bin/sh
# Prints the next version, and the Conventional Commits since the last tag that users would notice.
set -eu

last=$(git describe --tags --abbrev=0 2>/dev/null) || last=
subjects=$(git log --reverse --no-merges --format=%s "${last:+$last..}HEAD")

pick() {
  printf '%s\n' "$subjects" | sed -nE "s/^$1: */- /p"
}
scope='(\([^)]*\))?'
breaking=$(pick "[a-z]+$scope!")
added=$(pick "feat$scope")
fixed=$(pick "(fix|perf)$scope")

IFS=. read -r major minor patch <<END
${last#v}
END
if [ -n "$breaking" ]; then
  next=$((${major:-0} + 1)).0.0
elif [ -n "$added" ]; then
  next=${major:-0}.$((${minor:-0} + 1)).0
elif [ -n "$fixed" ]; then
  next=${major:-0}.${minor:-0}.$((${patch:-0} + 1))
else
  echo "Nothing to release since ${last:-the first commit}"
  exit 0
fi

echo "Next version: $next"
[ -z "$breaking" ] || printf '\n### Breaking\n%s\n' "$breaking"
[ -z "$added" ] || printf '\n### Added\n%s\n' "$added"
[ -z "$fixed" ] || printf '\n### Fixed\n%s\n' "$fixed"
