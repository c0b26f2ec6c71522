apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: scaling}
spec:
  description: >-
    Acts on the option scaling. A range gives a HorizontalPodAutoscaler. More than one
    pod gives a PodDisruptionBudget, and spreads the pods over nodes and zones.
  provides: {addon: workload}
  includeWhen:
  - ${workload.profile.?controller.scalable.orValue(false)}
  - ${ranged || most > 1}
  let:
    scaling: ${workload.platform.scaling}
    ranged: ${has(scaling.minReplicas) || has(scaling.maxReplicas)}
    # With triggers, KEDA makes the autoscaler.
    triggerTypes: ${scaling.?triggers.orValue([]).map(t, t.?type.orValue(""))}
    # The most pods that it can have. Where something else decides, we allow for several.
    most: '${scaling.?maxReplicas.or(scaling.?replicas).orValue(scaling.?external.orValue(false) ? 2 : 1)}'
    # The use to aim for, in percent of what is requested.
    targets: >-
      ${has(scaling.cpu) || has(scaling.memory) || size(triggerTypes) > 0
        ? {?"cpu": scaling.?cpu, ?"memory": scaling.?memory}
        : {"cpu": 70}}
    # A target is a share of what is requested, so each long-running container must request what is measured.
    unmeasured: >-
      ${workload.containers.filter(c, !c.init).map(c,
        ["cpu", "memory"].filter(name, (name in targets || name in triggerTypes) && !(name in c.requests))
          .map(name, 'container "' + c.name + '" requests no ' + name)
      ).flatten()}
    oneNode: ${workload.volumes.filter(v, v.singleNode)}
    controller: ${workload.profile.controller}
    # Argo CD may find these unhealthy until the pods run and report metrics, and no migration needs them.
    annotationsToSyncLast: >-
      ${workload.lastWave > 0 ? {"argocd.argoproj.io/sync-wave": string(workload.lastWave)} : omit()}
  checks:
  - when: ${ranged && !has(scaling.maxReplicas)}
    at: platform.scaling.minReplicas
    error: a scaling range needs maxReplicas
    hint: for a fixed number of pods, set replicas instead
  - when: ${scaling.?minReplicas.orValue(1) == 0 && size(triggerTypes) == 0}
    at: platform.scaling.minReplicas
    error: an autoscaler cannot go below one pod
    hint: with scaling.triggers, or under the profile knative, it can scale to zero
  - when: ${ranged && size(unmeasured) > 0}
    at: platform.scaling
    error: the autoscaler measures use against requests, but ${unmeasured.join(", and ")}
    hint: set resources.requests on the container, or the option resources in the Environment's defaults
  - when: ${most > 1 && oneNode.exists(v, !v.existing)}
    at: platform.scaling
    warning: its replicas share a ReadWriteOnce volume, so they are all kept on one node
    hint: "use accessMode: ReadWriteMany, or the profile statefulset for a volume each"
  contributes:
    pod:
      # Pods that share a ReadWriteOnce volume must stay on one node, so they are not spread.
      topologySpreadConstraints: >-
        ${most == 1 || oneNode.exists(v, !v.existing)
          ? []
          : ["kubernetes.io/hostname", "topology.kubernetes.io/zone"].map(key, {
            "topologyKey": key,
            "maxSkew": 1,
            "whenUnsatisfiable": "ScheduleAnyway",
            "labelSelector": {"matchLabels": workload.selector}
          })}
  resources:
  - id: autoscaler
    includeWhen: ["${ranged && size(triggerTypes) == 0}"]
    template:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: "${workload.name}", annotations: "${annotationsToSyncLast}"}
      spec:
        scaleTargetRef:
          apiVersion: ${controller.apiVersion}
          kind: ${controller.kind}
          # The profile shortens a long name in the same way.
          name: >-
            ${size(workload.name) > controller.nameLimit
              ? safeName(workload.name, controller.nameLimit)
              : workload.name}
        minReplicas: ${scaling.?minReplicas.orValue(1)}
        maxReplicas: ${scaling.maxReplicas}
        metrics: >-
          ${targets.map(name, {
            "type": "Resource",
            "resource": {"name": name, "target": {"type": "Utilization", "averageUtilization": targets[name]}}
          })}
  - id: budget
    includeWhen: ["${most > 1 && scaling.?disruptionBudget.orValue(true)}"]
    template:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: "${workload.name}", annotations: "${annotationsToSyncLast}"}
      spec:
        # A node can always be drained: one pod may go however few there are, and so may any that is not ready.
        maxUnavailable: 1
        unhealthyPodEvictionPolicy: AlwaysAllow
        selector: {matchLabels: "${workload.selector}"}
