apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: eventing}
spec:
  description: >-
    Acts on the options security.eventingSink, which admits Knative Eventing, and
    security.eventingSource, which binds the pods to a broker.
  provides: {addon: workload}
  includeWhen: ["${security.eventingSink || security.eventingSource}"]
  settings:
    namespaces: >-
      []string | default=["knative-eventing", "knative-serving", "kourier-system"] format=label minItems=1
      description="Where events come from, and where they go."
    broker: string | default=default format=id description="The Broker that sources send to."
    brokerNamespace: string | format=label description="Its namespace, if not the workload's."
    boundKinds: >-
      []string | default=[]
      description="Operators' kinds, such as Rollout, that Knative Eventing has been given access to."
  let:
    security: ${workload.platform.security}
    controller: ${workload.profile.controller}
    controllerIsNamedAfterWorkload: ${controller.scalable && size(workload.name) <= controller.nameLimit}
    # Behind a proxy, as under knative, events arrive on the proxy's ports. An empty list admits every port.
    ports: >-
      ${size(workload.address.via) > 0 ? [] : workload.ports.map(p, {"port": p.targetPort, "protocol": p.protocol})}
  checks:
  - when: ${security.eventingSink && size(workload.address.ports) == 0}
    at: platform.security.eventingSink
    error: an event sink needs a port to receive events on
    hint: add one under service.ports
  - when: ${security.eventingSource && !has(workload.profile.controller)}
    at: platform.security.eventingSource
    error: the profile ${workload.profile.name} does not say which kind owns its pods, so they cannot be bound
  - when: ${security.eventingSource && controller.kind == "Rollout" && !("Rollout" in settings.boundKinds)}
    at: platform.security.eventingSource
    note: Knative Eventing has no access to Rollouts by default, so the pods would not get K_SINK
    hint: >-
      make a ClusterRole with the label duck.knative.dev/podspecable: "true" that can list, watch and patch
      rollouts in argoproj.io, and then add Rollout to settings.eventing.boundKinds
  contributes:
    admits: '${security.eventingSink ? [{"name": "eventing", "namespaces": settings.namespaces, "ports": ports}] : []}'
    calls: '${security.eventingSource ? settings.namespaces.map(name, {"namespace": name}) : []}'
  resources:
  - id: binding
    includeWhen: ["${security.eventingSource}"]
    template:
      apiVersion: sources.knative.dev/v1
      kind: SinkBinding
      metadata:
        name: ${workload.name}
        # A Job's pods cannot be changed afterwards, so its binding comes a wave before it.
        annotations: >-
          ${controller.kind == "Job" && !has(workload.platform.schedule)
            ? {"argocd.argoproj.io/sync-wave": string(workload.wave - 1)} : omit()}
      spec:
        subject:
          apiVersion: ${controller.apiVersion}
          kind: ${controller.kind}
          name: '${controllerIsNamedAfterWorkload ? workload.name : omit()}'
          selector: >-
            ${controllerIsNamedAfterWorkload ? omit() : {"matchLabels": {"score.dev/workload": workload.name}}}
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: ${settings.broker}
            namespace: ${settings.?brokerNamespace}
