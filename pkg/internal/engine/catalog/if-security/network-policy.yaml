apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: network-policy}
spec:
  description: >-
    Acts on the options under security. An isolated workload gets a NetworkPolicy that denies
    all inbound traffic, and one more for each caller, route or option that lets some in.
  provides: {addon: workload}
  includeWhen:
  - ${workload.isolated || egressIsLimited || has(security.allowNamespaces) || has(settings.egressCIDRs)}
  settings:
    egress: >-
      boolean | default=false
      description="Limit every workload's outbound traffic to DNS, its resources and egressCIDRs."
    egressCIDRs: '[]string | format=cidr description="Networks that every workload may reach."'
    dnsNamespace: string | default=kube-system format=label description="Where the cluster's DNS runs."
  let:
    security: ${workload.platform.security}
    # A policy names the ports of the pod, not those of its Service.
    ports: '${workload.ports.map(p, {"port": p.targetPort, "protocol": p.protocol})}'
    # Under a profile such as knative, every request comes from a proxy, so only the proxy is admitted.
    proxied: ${size(workload.address.via) > 0}
    direct: ${!proxied && size(ports) > 0}
    pods: '${selector({"score.dev/workload": workload.name})}'
    # Who must be admitted but has no known namespace, such as a route whose settings give none.
    # That does no harm where security.ingress opens the same ports to everyone.
    unnamed: >-
      ${workload.admits.filter(admit,
        !admit.everyone && size(admit.namespaces) == 0 &&
        !(security.ingress && admit.ports.all(p, p in ports)))}
    egressIsLimited: ${settings.egress || has(security.egress)}
    cidrs: ${settings.?egressCIDRs.orValue([])}
    # What it calls at an unknown address, such as a database that is made elsewhere. Only cidrs can allow these.
    unreachable: ${workload.calls.filter(call, call.outside != "").map(call, call.outside)}
    # These two have the form of workload.calls. Each call becomes one rule of the egress policy.
    callToClusterDNS:
      namespace: ${settings.?dnsNamespace}
      pods: {}
      cidrs: []
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    callsThatEgressAllows: >-
      ${[callToClusterDNS]
        + workload.calls.filter(call, call.outside == "")
        + (size(cidrs) > 0 ? [{"cidrs": cidrs, "ports": []}] : [])}
  # These join workload.admits, so that a mesh can admit them too.
  contributes:
    calls: >-
      ${security.?egress.orValue([]).map(network, {
        "cidrs": [network.cidr],
        "ports": network.?ports.orValue([]).map(port, {"port": port, "protocol": network.protocol})
      })}
    admits:
    - '${proxied ? {"name": workload.profile.name, "namespaces": workload.address.via} : omit()}'
    - '${direct && security.ingress ? {"name": "ingress", "everyone": true, "ports": ports} : omit()}'
    - >-
      ${direct && size(security.?allowNamespaces.orValue([])) > 0
        ? {"name": "namespaces", "namespaces": security.allowNamespaces, "ports": ports}
        : omit()}
  checks:
  - when: ${workload.isolated && size(unnamed) > 0}
    error: it is isolated, so its ${unnamed[0].name} would be cut off, as nothing says which namespace to admit
    hint: set ${unnamed[0].needs} in the Environment
  - when: ${workload.isolated && workload.platform.service.type != "ClusterIP" && !security.ingress}
    at: platform.service.type
    error: it is isolated, so nothing could come in through its ${workload.platform.service.type}
    hint: "set security.ingress: true"
  - when: ${!settings.egress && size(cidrs) > 0}
    at: settings.egressCIDRs
    error: egressCIDRs has no effect unless egress is true
  - when: ${egressIsLimited && size(cidrs) + size(security.?egress.orValue([])) == 0 && size(unreachable) > 0}
    error: its egress is limited, which would cut it off from ${unreachable.join(" and ")}
    hint: >-
      list the networks in the option security.egress or in settings.network-policy.egressCIDRs,
      or give the binding contributes: {calls: [{cidrs: [10.0.0.0/24]}]}
  - when: ${size(cidrs) == 0 && size(security.?egress.orValue([])) > 0 && size(unreachable) > 0}
    at: platform.security.egress
    note: it reaches ${unreachable.join(" and ")} only if security.egress has the address
  - when: ${!workload.isolated && size(security.?allowNamespaces.orValue([])) > 0}
    at: platform.security.allowNamespaces
    warning: it is not isolated, so every namespace can reach it, not only those in allowNamespaces
    hint: "set security.isolate: true"
  resources:
  # A policy with no rules denies everything. Policies add up, so each of the others lets something in.
  - id: deny
    includeWhen: ["${workload.isolated}"]
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: "${workload.name}-deny-ingress"}
      spec:
        podSelector: ${pods}
        policyTypes: [Ingress]
  # One for each workload that may call this one.
  - id: callers
    includeWhen: ["${workload.isolated && !proxied}"]
    forEach:
    - caller: ${workload.callers}
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        name: >-
          ${workload.name + "-allow-from-" + caller.name +
            (caller.namespace == workload.namespace ? "" : "." + caller.namespace)}
      spec:
        podSelector: ${pods}
        policyTypes: [Ingress]
        ingress:
        - ports: ${caller.ports}
          from:
          - podSelector: '${selector({"score.dev/workload": caller.name})}'
            # With no namespaceSelector, a rule means the policy's own namespace.
            namespaceSelector: >-
              ${caller.namespace == workload.namespace ? omit() : namespaceSelector(caller.namespace)}
  # One for each route, option or add-on that admits whole namespaces, or everyone.
  - id: others
    includeWhen: ["${workload.isolated}"]
    forEach:
    - admit: ${workload.admits.filter(admit, admit.everyone || size(admit.namespaces) > 0)}
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: "${workload.name}-allow-${admit.name}"}
      spec:
        podSelector: ${pods}
        policyTypes: [Ingress]
        ingress:
        # A rule with no ports opens them all, and one with no from admits everyone.
        - ports: ${omitEmpty(admit.ports)}
          from: '${admit.everyone ? omit() : [{"namespaceSelector": namespaceSelector(admit.namespaces)}]}'
  - id: egress
    includeWhen: ["${egressIsLimited}"]
    template:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: "${workload.name}-egress"}
      spec:
        podSelector: ${pods}
        policyTypes: [Egress]
        # A call leads either to networks or to pods.
        egress: >-
          ${callsThatEgressAllows.map(call, {
            "ports": omitEmpty(call.ports),
            "to": size(call.cidrs) > 0
              ? call.cidrs.map(cidr, {"ipBlock": {"cidr": cidr}})
              : [{
                "podSelector": selector(call.pods),
                "namespaceSelector":
                  call.namespace in ["", workload.namespace] ? omit() : namespaceSelector(call.namespace)
              }]
          })}
