apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: knative}
spec:
  description: >-
    A Knative Service, which can scale to zero. It is cluster-local unless it has a route,
    which becomes a DomainMapping, or security.ingress.
  provides: {profile: knative}
  cannotUse:
    [schedule, runBefore, scaling.cpu, scaling.memory, scaling.external, scaling.disruptionBudget, strategy, service,
     scaling.triggers,
    shutdown, restartOnSecretChange]
  controller: {apiVersion: serving.knative.dev/v1, kind: Service}
  routing: false
  settings:
    features: >-
      []string | default=[]
      description="The flags that are enabled in Knative's config-features, such as kubernetes.podspec-init-containers."
    namespaces: >-
      []string | default=["knative-serving", "kourier-system"] format=label
      description="Where Knative's activator and gateway run."
    externalTLS: >-
      boolean | default=false description="Says that external-domain-tls is on in Knative's config-network."
    domainClaims: >-
      boolean | default=true
      description="Make each route's ClusterDomainClaim. Turn it off where autocreate-cluster-domain-claims is on."
  let:
    name: ${safeName(workload.name, 63)}
    # A workload that declares no port gets Knative's default.
    port: '${size(workload.ports) > 0 ? workload.ports[0] : {"name": "http", "targetPort": 8080}}'
    scaling: ${workload.platform.scaling}
    pod: ${workload.podTemplate.spec}
    podContext: ${pod.?securityContext.orValue({})}
    volumes: ${pod.?volumes.orValue([])}
    claims: ${volumes.filter(v, has(v.persistentVolumeClaim))}
    # The container that gets the requests: the one with the port, or else the first.
    serving: >-
      ${(pod.containers.filter(c, c.?ports.orValue([]).exists(p, p.containerPort == port.targetPort))
        + pod.containers)[0]}
    public: ${workload.platform.security.ingress || size(workload.routes) > 0}
    routeRules: ${workload.routes.transformMap(key, route, route.?rule.orValue({}))}
    # The container queue-proxy, which Knative adds to each pod, listens on these.
    portsOfKnativeProxy: [8008, 8012, 8013, 8022, 9090, 9091]

    # Every file that is mounted from a ConfigMap or a Secret.
    files: >-
      ${volumes.map(volume,
        volume.?configMap.items.orValue([]) +
        volume.?projected.sources.orValue([]).map(source, source.?secret.items.orValue([])).flatten()
      ).flatten()}
    # fsGroup needs a feature flag, so it is only kept if it was asked for, if there is a claim to write to,
    # or if a file is not readable by everyone (the last octal digit of its mode is below 4).
    needsGroup: >-
      ${has(podContext.fsGroup) && (
        has(workload.platform.security.fsGroup) ||
        size(claims) > 0 ||
        files.exists(file, file.?mode.orValue(4) % 8 < 4))}
    sidecars: ${pod.?initContainers.orValue([]).filter(c, has(c.restartPolicy)).map(c, c.name)}
    addedSidecars: ${sidecars.filter(sidecar, !workload.containers.exists(c, c.name == sidecar))}
    podFieldsFromOption: ${workload.platform.?kubernetes.?pod.orValue({})}
    # What Knative has no feature flag for. It sets most of these itself.
    fieldsThatKnativeRefuses: >-
      ${pod.filter(field, field in [
        "activeDeadlineSeconds", "hostname", "hostUsers", "nodeName", "os", "overhead", "preemptionPolicy", "priority",
        "readinessGates", "resourceClaims", "restartPolicy", "schedulingGates", "setHostnameAsFQDN", "subdomain",
        "terminationGracePeriodSeconds"
      ]) + pod.containers.map(c, c.filter(field, field in ["lifecycle", "stdin", "stdinOnce", "tty"])).flatten()
        + podContext.filter(field, field in ["sysctls", "supplementalGroups", "fsGroupChangePolicy"])}
    # Each of Knative's feature flags, and whether this pod needs it.
    needed:
      kubernetes.podspec-init-containers: ${has(pod.initContainers)}
      kubernetes.podspec-persistent-volume-claim: ${size(claims) > 0}
      kubernetes.podspec-persistent-volume-write: ${claims.exists(v, !v.persistentVolumeClaim.?readOnly.orValue(false))}
      kubernetes.podspec-securitycontext: ${needsGroup}
      kubernetes.podspec-affinity: ${has(pod.affinity)}
      kubernetes.podspec-nodeselector: ${has(pod.nodeSelector)}
      kubernetes.podspec-tolerations: ${has(pod.tolerations)}
      kubernetes.podspec-priorityclassname: ${has(pod.priorityClassName)}
      kubernetes.podspec-runtimeclassname: ${has(pod.runtimeClassName)}
      kubernetes.podspec-topologyspreadconstraints: ${has(pod.topologySpreadConstraints)}
      kubernetes.podspec-fieldref: >-
        ${pod.containers.exists(c, c.?env.orValue([]).exists(e,
          e.?valueFrom.?fieldRef.hasValue() || e.?valueFrom.?resourceFieldRef.hasValue()))}
      multi-container-probing: >-
        ${pod.containers.exists(c,
          c.name != serving.name && (has(c.livenessProbe) || has(c.readinessProbe) || has(c.startupProbe)))}
      kubernetes.podspec-dnsconfig: ${"dnsConfig" in podFieldsFromOption}
      kubernetes.podspec-dnspolicy: ${"dnsPolicy" in podFieldsFromOption}
      kubernetes.podspec-hostaliases: ${"hostAliases" in podFieldsFromOption}
      kubernetes.podspec-hostipc: ${"hostIPC" in podFieldsFromOption}
      kubernetes.podspec-hostnetwork: ${"hostNetwork" in podFieldsFromOption}
      kubernetes.podspec-hostpid: ${"hostPID" in podFieldsFromOption}
      kubernetes.podspec-schedulername: ${"schedulerName" in podFieldsFromOption}
      kubernetes.podspec-shareprocessnamespace: ${"shareProcessNamespace" in podFieldsFromOption}
      kubernetes.podspec-volumes-csi: ${podFieldsFromOption.?volumes.orValue([]).exists(v, has(v.csi))}
      kubernetes.podspec-volumes-hostpath: ${podFieldsFromOption.?volumes.orValue([]).exists(v, has(v.hostPath))}
    missing: ${needed.filter(flag, needed[flag] && !(flag in settings.features))}
    # The pod's variables that Knative sets itself. PORT is allowed if it has the value that Knative would give it.
    reserved: >-
      ${(pod.containers + pod.?initContainers.orValue([])).map(c,
        c.?env.orValue([]).filter(e,
          e.name in ["K_SERVICE", "K_CONFIGURATION", "K_REVISION"] ||
          (e.name == "PORT" && c.name == serving.name && e.?value.orValue("") != string(port.targetPort))
        ).map(e, e.name)
      ).flatten()}

    # A securityContext on the pod needs a feature flag, so each container gets it. A container cannot have fsGroup.
    sharedContext: '${podContext.merge({"fsGroup": omit()})}'
    # Knative refuses a readiness probe that has a timeout or a threshold but no period. This is Kubernetes' default.
    usualPeriod: {periodSeconds: 10}
    # Knative takes the protocol from the port's name.
    portOfServingContainer:
      containerPort: ${port.targetPort}
      protocol: TCP
      name: '${port.name in ["grpc", "h2c"] ? "h2c" : "http1"}'
    # The containers as Knative accepts them. Only the serving one has a port, and it leaves PORT to Knative.
    containers: >-
      ${pod.containers.map(c, c.merge({
        "ports": c.name == serving.name ? [portOfServingContainer] : omit(),
        "env": omitEmpty(c.?env.orValue([]).filter(e, e.name != "PORT" || c.name != serving.name)),
        "securityContext": sharedContext.merge(c.?securityContext.orValue({})),
        ?"readinessProbe": c.?readinessProbe.optMap(probe,
          has(probe.timeoutSeconds) || has(probe.failureThreshold) ? usualPeriod.merge(probe) : probe)
      }))}
    initContainers: >-
      ${pod.?initContainers.optMap(all, all.map(c, c.merge({
        "securityContext": sharedContext.merge(c.?securityContext.orValue({}))
      })))}
    # A fixed number of replicas is both the least and the most.
    annotationsFromScalingOption:
      autoscaling.knative.dev/min-scale: ${string(scaling.?replicas.or(scaling.?minReplicas).orValue(0))}
      autoscaling.knative.dev/max-scale: ${scaling.?replicas.or(scaling.?maxReplicas).optMap(n, string(n))}
      autoscaling.knative.dev/target: ${scaling.?concurrency.optMap(n, string(n))}
  address:
    # Knative routes by the Host header, and does not know the name without its namespace.
    host: '${workload.namespace == "" ? "" : name + "." + workload.namespace + ".svc"}'
    ports: [{name: "${port.name}", port: 80, targetPort: "${port.targetPort}"}]
    via: ${settings.namespaces}
  checks:
  - when: ${has(workload.platform.security.allowFrom)}
    at: platform.security.allowFrom
    error: >-
      Knative cannot enforce allowFrom, because every request arrives from its own proxies
      and the caller's identity is lost
    hint: remove allowFrom, or use the profile deployment
  - when: ${size(workload.ports) > 1 || workload.ports.exists(p, p.protocol != "TCP")}
    at: score.service.ports
    error: Knative serves exactly one port, over TCP
  - when: ${port.targetPort in portsOfKnativeProxy}
    at: score.service.ports
    error: Knative's own proxy uses port ${port.targetPort}
  - when: >-
      ${workload.platform.observability.?metrics.optMap(metrics,
        metrics.enabled && metrics.port in portsOfKnativeProxy
      ).orValue(false)}
    at: platform.observability.metrics
    error: Knative's own proxy uses port ${workload.platform.observability.metrics.port}, so metrics need another
  - when: ${size(reserved) > 0}
    at: score.containers
    error: Knative sets ${reserved.join(" and ")} itself
    hint: remove it; a PORT that equals the container's port, ${port.targetPort}, is allowed
  - when: >-
      ${pod.containers.exists(c,
        c.name == "queue-proxy" ||
        c.?volumeMounts.orValue([]).exists(mount, mount.mountPath in ["/dev", "/dev/log"]))}
    at: score.containers
    error: Knative reserves the container name queue-proxy, and the mounts /dev and /dev/log
  - when: ${size(addedSidecars) > 0}
    at: platform.profile
    error: a blueprint adds the sidecar ${addedSidecars.join(" and ")}, and Knative cannot run a native sidecar
    hint: give that blueprint an includeWhen that leaves out the profile knative, or use the profile deployment
  - when: ${size(sidecars) > size(addedSidecars)}
    at: score.containers
    error: Knative cannot start one long-running container before another
    hint: "remove before, or use ready: complete"
  - when: ${size(fieldsThatKnativeRefuses) > 0}
    at: platform.kubernetes
    error: the profile knative cannot give a pod ${fieldsThatKnativeRefuses.join(" or ")}
    hint: remove it, or use the profile deployment
  - when: ${size(missing) > 0}
    error: Knative refuses this pod unless these features are enabled, ${missing.join(", ")}
    hint: enable them in Knative's config-features, and list them in the Environment under settings.knative.features
  - when: ${workload.platform.?annotations.orValue({}).exists(key, key.startsWith("autoscaling.knative.dev/"))}
    at: platform.annotations
    error: Knative refuses autoscaling annotations on the Service itself
    hint: put them under metadata.annotations, which go on the pods
  - when: >-
      ${workload.podTemplate.metadata.?annotations.orValue({}).exists(key,
        key.matches("^autoscaling.knative.dev/(min|max)(-s|S)cale$"))}
    at: score.metadata.annotations
    error: its annotations set the scale, which the option scaling decides
    hint: use scaling.minReplicas and scaling.maxReplicas
  - when: ${scaling.?replicas.orValue(1) == 0}
    at: platform.scaling.replicas
    error: Knative cannot hold a service at zero
    hint: "use minReplicas: 0 to let it scale to zero"
  - when: ${workload.routes.exists(key, workload.routes[key].path != "/" || workload.routes[key].host.startsWith("*"))}
    at: score.resources
    error: Knative maps one whole host to a service, so a route's path must be / and its host cannot have a *
  - when: ${routeRules.exists(key, routeRules[key].?tls.orValue(false)) && !settings.externalTLS}
    at: score.resources
    error: a route asks for TLS, which Knative does not serve unless its external-domain-tls is on
    hint: turn that on in Knative's config-network, and set settings.knative.externalTLS
  - when: ${routeRules.exists(key, routeRules[key].?grpc.orValue(false)) && portOfServingContainer.name != "h2c"}
    at: score.service.ports
    error: a route is for gRPC, and Knative takes the protocol from the port's name
    hint: name the port grpc or h2c
  - when: ${size(routeRules) > 0 && settings.domainClaims && workload.namespace == ""}
    at: score.resources
    note: its route only becomes ready with a ClusterDomainClaim, and without a namespace none can be made
    hint: "set the option namespace, or settings.knative.domainClaims: false if Knative makes the claims"
  resources:
  - id: controller
    template:
      apiVersion: serving.knative.dev/v1
      kind: Service
      metadata:
        name: ${name}
        labels:
          networking.knative.dev/visibility: '${public ? omit() : "cluster-local"}'
      spec:
        template:
          metadata:
            labels: ${workload.podTemplate.metadata.labels}
            annotations: ${annotationsFromScalingOption.merge(workload.podTemplate.metadata.?annotations.orValue({}))}
          spec: >-
            ${pod.merge({
              "containers": containers,
              "initContainers": has(pod.initContainers) ? initContainers : omit(),
              "securityContext": needsGroup ? {"fsGroup": podContext.fsGroup} : omit()
            })}
  - id: mappings
    forEach:
    - key: ${workload.routes.map(key, key)}
    template:
      apiVersion: serving.knative.dev/v1beta1
      kind: DomainMapping
      metadata:
        name: ${workload.routes[key].host}
        annotations: >-
          ${omitEmpty(routeRules[key].?annotations.orValue({}).merge(settings.externalTLS && !routeRules[key].?tls.orValue(true)
            ? {"networking.knative.dev/disable-external-domain-tls": "true"}
            : {}))}
      spec:
        ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: "${name}"}
  # A DomainMapping is not ready until its host is given to its namespace.
  - id: domainClaims
    includeWhen: ['${settings.domainClaims && workload.namespace != ""}']
    forEach:
    - key: ${workload.routes.map(key, key)}
    template:
      apiVersion: networking.internal.knative.dev/v1alpha1
      kind: ClusterDomainClaim
      metadata: {name: "${workload.routes[key].host}"}
      spec: {namespace: "${workload.namespace}"}
  status:
    url: ${controller.status.url}
