apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: job}
spec:
  description: >-
    A Job. With runBefore it is a migration: an Argo CD hook that runs on every sync,
    after what it needs and before all else.
  provides: {profile: job}
  cannotUse: [schedule, scaling, strategy, service, shutdown.drainSeconds, restartOnSecretChange]
  controller: {apiVersion: batch/v1, kind: Job}
  settings:
    backoffLimit: integer | default=3 minimum=0 description="How often a failed pod is tried again."
    activeDeadlineSeconds: integer | minimum=1 description="When to give up altogether."
  let:
    jobSpec:
      backoffLimit: ${settings.backoffLimit}
      activeDeadlineSeconds: ${settings.?activeDeadlineSeconds}
      template: >-
        ${workload.podTemplate.deepMerge({"spec": {
          "restartPolicy": workload.podTemplate.spec.?restartPolicy.orValue("") == "OnFailure" ? "OnFailure" : "Never"
        }})}
    migration: ${size(workload.platform.?runBefore.orValue([])) > 0}
    # A blueprint that extends this one, and adds a Service, sets this to true.
    servesPorts: false
  checks:
  - when: ${size(workload.ports) > 0 && !servesPorts}
    at: score.service
    error: a ${workload.profile.name} gets no Service, so nothing could reach its ports
    hint: remove service, or choose another profile
  - when: ${workload.platform.?kubernetes.?pod.?restartPolicy.orValue("") == "Always"}
    at: platform.kubernetes.pod.restartPolicy
    error: the pods of a ${workload.profile.name} must end, so their restartPolicy is Never or OnFailure
  resources:
  - id: controller
    template:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: ${workload.name}
        # A Job's template cannot change, so Argo CD and Flux are told to replace the Job.
        annotations:
          argocd.argoproj.io/hook: '${migration ? "Sync" : omit()}'
          argocd.argoproj.io/hook-delete-policy: '${migration ? "BeforeHookCreation" : omit()}'
          argocd.argoproj.io/sync-options: '${migration ? omit() : "Force=true,Replace=true"}'
          kustomize.toolkit.fluxcd.io/force: enabled
      spec: ${jobSpec}
  # Argo CD does not compare hooks, so a change to the Job alone would start no sync. This copy runs nothing, and is
  # compared. Unlike a digest, it follows an overlay's images. It stays out of sync until the migration has succeeded.
  - id: migrationRecord
    includeWhen: ["${migration}"]
    template:
      apiVersion: v1
      kind: PodTemplate
      metadata:
        name: ${workload.name}
        annotations: {argocd.argoproj.io/sync-wave: "${string(workload.lastWave)}"}
      template: ${jobSpec.template}
