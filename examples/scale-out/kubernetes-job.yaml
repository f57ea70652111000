# Eight shards as an Indexed Job. It expects an image with skillproof, the agent's CLI and your skills in /skills,
# a ReadWriteMany claim for the results, and a secret with the provider's key. When the Job is complete, run
# `skillproof merge /results/done-* --out /results/merged` wherever the claim is mounted.
apiVersion: batch/v1
kind: Job
metadata:
  name: skillproof
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  backoffLimitPerIndex: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: shard
          image: skill-tests:latest
          workingDir: /skills
          envFrom:
            - secretRef: { name: agent-keys }
          volumeMounts:
            - { name: results, mountPath: /results }
            # The cache outlives the pod, so a retried shard does not pay again for the trials that it had finished.
            - { name: results, mountPath: /skills/.skillproof, subPath: state }
          command: [sh, -c]
          args:
            - |
              shard=$((JOB_COMPLETION_INDEX + 1))
              attempt=/results/attempt-$shard-$(hostname)
              skillproof run --agent claude-code --repeat 10 --cache --shard "$shard/8" --out "$attempt"
              status=$?
              # Failures are for the merge to judge. Only bad input or an interruption is worth another pod.
              case $status in
                0 | 1 | 3 | 4) [ -e "/results/done-$shard" ] || mv "$attempt" "/results/done-$shard" ;;
                *) exit "$status" ;;
              esac
      volumes:
        - name: results
          persistentVolumeClaim: { claimName: skillproof-results }
