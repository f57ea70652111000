#!/bin/sh
#SBATCH --job-name=skillproof
#SBATCH --requeue
#SBATCH --open-mode=append
# One task of a Slurm job array, submitted from a folder that all nodes share. Arguments go to `skillproof run`:
#
#   job=$(sbatch --parsable --array=1-8 slurm-shard.sh tests --agent claude-code --repeat 10)
#   sbatch --wait --dependency=afterany:$job --wrap "skillproof merge shards/$job/done-* --out runs/$job"
set -eu

shards=shards/$SLURM_ARRAY_JOB_ID
task=$SLURM_ARRAY_TASK_ID
# A requeued task starts a new run folder, and takes the trials that it had finished from the cache.
attempt=$shards/attempt-$task-${SLURM_RESTART_COUNT:-0}

status=0
skillproof run "$@" --cache --shard "$task/$SLURM_ARRAY_TASK_COUNT" --out "$attempt" || status=$?
# Failures are for the merge to judge. Only bad input or an interruption leaves a shard undone.
case $status in
  0 | 1 | 3 | 4) [ -e "$shards/done-$task" ] || mv "$attempt" "$shards/done-$task" ;;
  *) exit "$status" ;;
esac
