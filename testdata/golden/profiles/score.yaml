apiVersion: score.dev/v1b1
metadata:
  name: store
  platform: {profile: statefulset}
containers:
  main: {image: nginx}
resources:
  data:
    type: volume
    params: {mountPath: /data}
---
apiVersion: score.dev/v1b1
metadata:
  name: migrate
  platform: {profile: job, runBefore: [store]}
containers:
  main: {image: nginx}
---
apiVersion: score.dev/v1b1
metadata:
  name: nightly
  platform: {profile: cronjob, schedule: "0 3 * * *"}
containers:
  main: {image: nginx}
---
apiVersion: score.dev/v1b1
metadata:
  name: canary
  platform: {profile: rollout}
containers:
  main: {image: nginx}
---
apiVersion: score.dev/v1b1
metadata:
  name: fn
  platform: {profile: knative}
containers:
  main: {image: nginx}
