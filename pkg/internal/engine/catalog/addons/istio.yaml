apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: istio}
spec:
  description: >-
    Mirrors each of an isolated workload's NetworkPolicies with an AuthorizationPolicy,
    so that callers are known by their certificate as well as by their address.
  provides: {addon: workload}
  settings:
    trustDomain: string | default=cluster.local format=hostname description="The mesh's trust domain."
    namespace: string | default=istio-system format=label description="Where istiod runs, for the egress policy."
    outsideMesh: >-
      []string | default=[] format=label
      description="Admitted namespaces whose pods have no mesh identity, such as Prometheus's. Istio admits anyone on
      their ports, or in ambient mode anyone outside the mesh, and the NetworkPolicy narrows that."
    ambient: >-
      boolean | default=false description="Let ambient mode's tunnel and health probes through the NetworkPolicies."
  let:
    # An AuthorizationPolicy only takes matchLabels, so it cannot use the function selector().
    selector: {matchLabels: {score.dev/workload: "${workload.name}"}}
    # Istio only sees TCP, and a rule with no ports opens them all. So whoever uses UDP alone gets no rule.
    # Behind a proxy, as under knative, no request comes from a caller itself.
    callers: >-
      ${size(workload.address.via) > 0
        ? []
        : workload.callers.filter(caller, caller.ports.exists(p, p.protocol == "TCP"))}
    admits: >-
      ${workload.admits.filter(admit,
        (admit.everyone || size(admit.namespaces) > 0) &&
        (size(admit.ports) == 0 || admit.ports.exists(p, p.protocol == "TCP")))}
    # In ambient mode, the mesh's traffic arrives on this port, and the kubelet's probes come from these addresses.
    tunnel: [{port: 15008, protocol: TCP}]
    probes:
      from:
      - ipBlock: {cidr: 169.254.7.127/32}
      - ipBlock: {cidr: "fd16:9254:7127:1337:ffff:ffff:ffff:ffff/128"}
  checks:
  - when: ${workload.namespace == ""}
    error: Istio knows a caller by its namespace, and this workload's is not known while rendering
    hint: set the option namespace, in the Environment's defaults or in the generator
  contributes:
    pin: Istio's principals have the namespace and the name of its ServiceAccount in text
    # By default the sidecar serves the workload's metrics on a port of its own, which no policy admits.
    podAnnotations: >-
      ${workload.isolated && !settings.ambient && workload.platform.observability.?metrics.enabled.orValue(false)
        ? {"prometheus.istio.io/merge-metrics": "false"}
        : {}}
    # For the egress policy: a sidecar calls istiod, and ambient mode calls the tunnel port of any pod.
    calls:
    - >-
      ${settings.ambient ? {"cidrs": ["0.0.0.0/0", "::/0"], "ports": tunnel} : {"namespace": settings.namespace}}
  resources:
  # Any ALLOW policy denies all else, so this one is only needed when there is no other.
  - id: deny
    includeWhen: ["${workload.isolated && size(callers) + size(admits) == 0}"]
    template:
      apiVersion: security.istio.io/v1
      kind: AuthorizationPolicy
      metadata: {name: "${workload.name}-deny-ingress"}
      spec: {selector: "${selector}", action: ALLOW}
  # One for each workload that may call this one, known by its ServiceAccount.
  - id: callerPolicies
    includeWhen: ["${workload.isolated}"]
    forEach:
    - caller: ${callers}
    template:
      apiVersion: security.istio.io/v1
      kind: AuthorizationPolicy
      metadata:
        name: >-
          ${workload.name + "-allow-from-" + caller.name +
            (caller.namespace == workload.namespace ? "" : "." + caller.namespace)}
      spec:
        selector: ${selector}
        action: ALLOW
        rules:
        - from:
          - source:
              principals: ["${settings.trustDomain}/ns/${caller.namespace}/sa/${caller.serviceAccount}"]
          to:
          - operation:
              ports: ${caller.ports.filter(p, p.protocol == "TCP").map(p, string(p.port))}
  # One for each route, option or add-on that admits whole namespaces, or everyone.
  - id: otherPolicies
    includeWhen: ["${workload.isolated}"]
    forEach:
    - admit: ${admits}
    template:
      apiVersion: security.istio.io/v1
      kind: AuthorizationPolicy
      metadata: {name: "${workload.name}-allow-${admit.name}"}
      spec:
        selector: ${selector}
        action: ALLOW
        rules:
        # A rule with no from admits everyone. It has to, for pods outside the mesh: Istio cannot tell who they are.
        # In ambient mode all of the mesh comes through the tunnel, where no NetworkPolicy could narrow such a rule.
        # So it admits those with no identity, who come to the pod's own port.
        - from: >-
            ${!admit.everyone && !admit.namespaces.exists(name, name in settings.outsideMesh)
              ? [{"source": {"namespaces": admit.namespaces}}]
              : !admit.everyone && settings.ambient
                ? [{"source": {"namespaces": admit.namespaces}}, {"source": {"notPrincipals": ["*"]}}]
                : omit()}
          to: >-
            ${size(admit.ports) == 0
              ? omit()
              : [{"operation": {"ports": admit.ports.filter(p, p.protocol == "TCP").map(p, string(p.port))}}]}
  # The tunnel's port is open to everyone, as all callers use it. The AuthorizationPolicies decide who gets further.
  - id: ambient
    includeWhen: ["${settings.ambient && workload.isolated}"]
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: "${workload.name}-allow-ambient"}
      spec:
        podSelector: '${selector({"score.dev/workload": workload.name})}'
        policyTypes: [Ingress]
        ingress:
        - ports: ${tunnel}
        - ${probes}
  # A database or broker has no AuthorizationPolicy, so its tunnel port is opened to this workload alone.
  - id: ambientResources
    includeWhen: ["${settings.ambient}"]
    forEach:
    - call: ${workload.calls.filter(call, call.isolated).distinct()}
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        # Workloads of many namespaces meet in a shared server's, so each says where it is from.
        name: >-
          ${call.pods.map(key, call.pods[key]).join("-") + "-allow-ambient-from-" + workload.name
            + (call.namespace in ["", workload.namespace] ? "" : "." + workload.namespace)}
        namespace: ${omitEmpty(call.namespace)}
      spec:
        podSelector: ${selector(call.pods)}
        policyTypes: [Ingress]
        ingress:
        - ports: ${tunnel}
          from:
          - podSelector: '${selector({"score.dev/workload": workload.name})}'
            namespaceSelector: >-
              ${call.namespace in ["", workload.namespace] ? omit() : namespaceSelector(workload.namespace)}
        - ${probes}
