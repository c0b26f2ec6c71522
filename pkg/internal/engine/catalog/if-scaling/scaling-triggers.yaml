apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: scaling-triggers}
spec:
  description: Acts on the option scaling.triggers, with a KEDA ScaledObject.
  provides: {addon: workload}
  includeWhen:
  - ${size(workload.platform.scaling.?triggers.orValue([])) > 0}
  - ${workload.profile.?controller.scalable.orValue(false)}
  settings:
    namespace: string | default=keda format=label description="Where KEDA runs."
    pollingInterval: integer | minimum=1 description="Seconds between its looks at a trigger."
    cooldownPeriod: integer | minimum=0 description="Idle seconds before it scales to zero."
  let:
    scaling: ${workload.platform.scaling}
    controller: ${workload.profile.controller}
    name: ${safeName(workload.name, 54)}
    # Each trigger, with the name of its TriggerAuthentication if it needs one of ours.
    triggers: >-
      ${workload.triggers.transformList(i, t,
        t.merge({"auth": size(t.secrets) + size(t.values) > 0 ? name + "-trigger-" + string(i) : ""}))}
    ungrouped: >-
      ${triggers.exists(t, t.type == "kafka" && !t.metadata.exists(key, key.startsWith("consumerGroup")))}
    guarded: ${triggers.map(t, t.calls).flatten().filter(call, call.isolated).distinct()}
  checks:
  - when: ${!has(scaling.maxReplicas)}
    at: platform.scaling.triggers
    error: triggers need maxReplicas
  - when: ${triggers.exists(t, t.type == "rabbitmq" && !has(t.metadata.queueName))}
    at: platform.scaling.triggers
    error: a rabbitmq trigger needs metadata.queueName
  - when: ${ungrouped}
    at: platform.scaling.triggers
    note: KEDA measures the lag of the consumer group ${workload.name}
    hint: if the workload joins another, set metadata.consumerGroup
  - when: ${scaling.?minReplicas.orValue(1) == 0 && size(workload.routes) + size(workload.callers) > 0}
    at: platform.scaling.minReplicas
    note: it takes requests, which fail while it has no pod and start none
  resources:
  - id: scaler
    template:
      apiVersion: keda.sh/v1alpha1
      kind: ScaledObject
      metadata:
        name: ${name}
        annotations:
          argocd.argoproj.io/sync-wave: '${workload.lastWave > 0 ? string(workload.lastWave) : omit()}'
          score-krm.dev/external: >-
            ${omitEmpty(triggers.filter(t, has(t.authenticationRef.name))
              .map(t, "TriggerAuthentication/" + t.authenticationRef.name).join(","))}
      spec:
        scaleTargetRef:
          apiVersion: ${controller.apiVersion}
          kind: ${controller.kind}
          name: >-
            ${size(workload.name) > controller.nameLimit ? safeName(workload.name, controller.nameLimit) : workload.name}
        minReplicaCount: ${scaling.?minReplicas.orValue(1)}
        maxReplicaCount: ${scaling.?maxReplicas}
        pollingInterval: ${settings.?pollingInterval}
        cooldownPeriod: ${settings.?cooldownPeriod}
        triggers: >-
          ${triggers.map(t, {
            "type": t.type,
            "name": omitEmpty(t.name),
            "metricType": omitEmpty(t.metricType),
            "metadata": t.type == "kafka" && !has(t.metadata.consumerGroupFromEnv)
              ? {"consumerGroup": workload.name}.merge(t.metadata)
              : t.metadata,
            "authenticationRef": t.auth != "" ? {"name": t.auth} : omitEmpty(t.authenticationRef)
          }) + ["cpu", "memory"].filter(use, use in scaling).map(use,
            {"type": use, "metricType": "Utilization", "metadata": {"value": string(scaling[use])}})}
  - id: authentications
    forEach:
    - t: ${triggers.filter(t, t.auth != "")}
    template:
      apiVersion: keda.sh/v1alpha1
      kind: TriggerAuthentication
      metadata:
        name: ${t.auth}
        annotations: >-
          ${t.secrets.exists(s, s.external)
            ? {"score-krm.dev/external": t.secrets.filter(s, s.external).map(s, "Secret/" + s.name).distinct().join(",")}
            : omit()}
      spec:
        secretTargetRef: '${omitEmpty(t.secrets.map(s, {"parameter": s.parameter, "name": s.name, "key": s.key}))}'
        configMapTargetRef: '${omitEmpty(t.values.map(key, {"parameter": key, "name": t.auth, "key": key}))}'
  # KEDA takes some parameters, such as a user's name, only by reference.
  - id: plainParameters
    forEach:
    - t: ${triggers.filter(t, size(t.values) > 0)}
    template: {apiVersion: v1, kind: ConfigMap, metadata: {name: "${t.auth}"}, data: "${t.values}"}
  # KEDA reads the queue itself, so an isolated broker must let it in.
  - id: policies
    forEach:
    - call: ${guarded}
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        # Workloads of many namespaces meet in a shared server's, so each says where it is from.
        name: >-
          ${call.pods.map(key, call.pods[key]).join("-") + "-allow-keda-for-" + workload.name
            + (call.namespace in ["", workload.namespace] ? "" : "." + workload.namespace)}
        namespace: ${omitEmpty(call.namespace)}
      spec:
        podSelector: ${selector(call.pods)}
        policyTypes: [Ingress]
        ingress:
        - {ports: "${call.ports}", from: [{namespaceSelector: "${namespaceSelector(settings.namespace)}"}]}
