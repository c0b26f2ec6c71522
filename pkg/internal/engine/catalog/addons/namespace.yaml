apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: namespace}
spec:
  description: Each namespace of the environment, never pruned, with Pod Security labels and an optional quota.
  provides: {addon: environment}
  settings:
    podSecurity: >-
      string | enum="restricted,baseline,privileged"
      description="The standard to enforce. The default is what the rules for all workloads give."
    labels: >-
      map[string]string | default={} keys=key format=labelValue description="More labels, such as istio-injection."
    quota: >-
      map[string]string | keys=quota format=quantity
      description="The hard limits of a ResourceQuota, such as requests.cpu. A pod that does not set what is limited is
      then refused, unless a LimitRange fills it in."
    istioCNI: boolean | default=false description="Istio's CNI is installed, so its sidecars need no privileges."
    teams: >-
      map[string]TeamNamespace | default={}
      description="By team: labels and a quota for its namespaces, which are laid over those above."
  types:
    TeamNamespace:
      labels: map[string]string | default={} keys=key format=labelValue
      quota: map[string]string | default={} keys=quota format=quantity
  let:
    level: ${settings.?podSecurity.orValue(environment.podSecurity)}
    strictness: {privileged: 0, baseline: 1, restricted: 2}
    # The namespaces with a workload that meets only a weaker standard.
    weaker: ${environment.namespaces.filter(n, strictness[n.podSecurity] < strictness[level]).map(n, n.name)}
    teamSettingsByNamespace: >-
      ${environment.namespaces.transformMapEntry(i, n, {
        n.name: size(n.teams) == 1 && n.teams[0] in settings.teams
          ? settings.teams[n.teams[0]]
          : {"labels": {}, "quota": {}}
      })}
    sharedNamespacesWithTeamSettings: >-
      ${environment.namespaces.filter(n, size(n.teams) > 1 && n.teams.exists(team, team in settings.teams))}
    namespacesWithIstioSidecars: >-
      ${environment.namespaces.map(n, n.name).filter(name,
        cel.bind(labels, settings.labels.merge(teamSettingsByNamespace[name].labels),
          labels[?"istio-injection"].orValue("istio.io/rev" in labels ? "enabled" : "") == "enabled"))}
  checks:
  - when: ${size(sharedNamespacesWithTeamSettings) > 0}
    at: settings.teams
    error: >-
      the teams ${sharedNamespacesWithTeamSettings[0].teams.join(", ")} share the namespace
      "${sharedNamespacesWithTeamSettings[0].name}", so it cannot have the settings of one
    hint: give each team a namespace of its own
  - when: ${size(environment.namespaces) == 0}
    error: no namespace is known
    hint: set the option namespace in the Environment's defaults, or in the generator
  # A Score file must not be able to loosen what its namespace enforces.
  - when: ${size(weaker) > 0}
    warning: ${weaker.join(", ")} will enforce ${level}, which a workload there does not claim to meet
    hint: set security.podSecurity in the Environment's overrides
  - when: ${!settings.istioCNI && level != "privileged" && size(namespacesWithIstioSidecars) > 0}
    at: settings.labels
    warning: >-
      ${namespacesWithIstioSidecars.join(", ")} will enforce ${level}, which refuses every pod that gets Istio's
      init container
    hint: "install Istio's CNI, which needs none, and then set istioCNI: true here; or use ambient mode"
  resources:
  - id: namespaces
    keep: true
    forEach:
    - space: ${environment.namespaces}
    template:
      apiVersion: v1
      kind: Namespace
      metadata:
        name: ${space.name}
        labels: >-
          ${settings.labels.merge(teamSettingsByNamespace[space.name].labels).merge({
            "pod-security.kubernetes.io/enforce": level,
            "pod-security.kubernetes.io/warn": level
          })}
  - id: quotas
    forEach:
    - space: ${environment.namespaces.filter(n, has(settings.quota) || size(teamSettingsByNamespace[n.name].quota) > 0)}
    template:
      apiVersion: v1
      kind: ResourceQuota
      metadata: {name: "${environment.name}", namespace: "${space.name}"}
      spec:
        hard: ${settings.?quota.orValue({}).merge(teamSettingsByNamespace[space.name].quota)}
