- name: a target does not need the status that only another part reads
  config: {target: provider}
  documents: &cluster
  - &definition
    apiVersion: krop.opendefense.cloud/v1alpha1
    kind: ResourceGraphDefinition
    metadata: {name: site}
    spec:
      schema:
        apiVersion: v1alpha1
        kind: Site
        status: {token: "${agent.status.token}"}
      resources:
      - {id: agent, target: provider, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: agent}}}
      - {id: access, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: access}, data: {token: "${agent.status.token}"}}} # here
      - {id: zone, externalRef: {apiVersion: v1, kind: ConfigMap, metadata: {name: zone}}} # here
      - {id: server, target: host, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: server}, data: "${zone.data}"}}
  - {apiVersion: kro.run/v1alpha1, kind: Site, metadata: {name: one, namespace: shop}}
  must: ['size(names) == 1 && names[0].startsWith("ConfigMap/shop-one-agent-")']
- name: the part that reads the status needs it, and not what only the host reads
  config: {target: consumer}
  documents: *cluster
  errors: [only a cluster knows agent.status]
- name: a target needs what its objects read from another part
  config: {target: host}
  documents: *cluster
  errors: [ConfigMap shop/zone is not among the inputs]
- name: with no target, everything is needed
  documents: *cluster
  errors: [only a cluster knows agent.status, ConfigMap shop/zone is not among the inputs]
- name: the provider's part does not wait for a pod that reads its status
  config: {target: provider}
  environment: {defaults: {namespace: shop}, bindings: [{match: {type: site}, blueprint: site}]}
  documents: [*definition]
  workloads:
    web: {main: {variables: {T: "${resources.own.token}"}}, resources: {own: {type: site}}}
    api: {main: {variables: {T: "${resources.all.token}"}}, resources: {all: {type: site, id: all}}}
  must: ['size(names) == 2 && size(ConfigMap) == 2 && names.exists(n, n.startsWith("ConfigMap/shop-web-own-agent-"))']
- name: a pod is needed where an add-on could copy it into the target
  config: {target: provider}
  environment: {defaults: {namespace: shop}, addons: [register]}
  blueprints:
    register:
      provides: {addon: workload}
      resources: [{id: entry, target: provider, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: entry}}}]
  workloads:
    web: {main: {variables: {T: "${resources.none.token}"}}} # here
  errors: [none]
- name: a blueprint's objects do not wait for the pod either
  config: {target: provider}
  environment: {defaults: {namespace: shop}}
  blueprints:
    agent:
      provides: {resource: agent}
      resources: [{id: agent, target: provider, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: "${workload.name}"}}}]
      outputs: {token: "${agent.status.token}"}
  workloads: &reader {web: {main: {variables: {T: "${resources.own.token}"}}, resources: {own: {type: agent}}}}
  must: ['size(names) == 1 && names[0].startsWith("ConfigMap/shop-web-own-web-")']
- name: unless they read it
  config: {target: provider}
  environment: {defaults: {namespace: shop}}
  blueprints:
    agent:
      provides: {resource: agent}
      resources:
      - {id: agent, target: provider, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: agent}}}
      - {id: copy, target: provider, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: copy}, data: {pod: '${json.marshal(workload.?podTemplate.orValue({}))}'}}}
      outputs: {token: "${agent.status.token}"} # here
  workloads: *reader
  errors: [only a cluster knows agent.status]
