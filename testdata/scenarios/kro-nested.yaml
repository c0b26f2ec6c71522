- name: a nested instance gives way to its objects, and passes on its status and defaults
  environment: &expanding {expandInstances: true, defaults: {namespace: shop}}
  documents:
  - &store
    apiVersion: kro.run/v1alpha1
    kind: ResourceGraphDefinition
    metadata: {name: store}
    spec:
      schema:
        apiVersion: v1alpha1
        kind: Store
        spec: {size: integer | default=2 maximum=9, backup: boolean | default=false}
        status:
          host: ${server.metadata.name}.${server.metadata.namespace}
          address: ${server.status.address} # here
          copy: ${copy.metadata.name}
      resources:
      - {id: server, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: "${schema.metadata.name}"}, data: {size: "${string(schema.spec.size)}"}}}
      - {id: copy, target: host, includeWhen: ["${schema.spec.backup}"], template: {apiVersion: v1, kind: ConfigMap, metadata: {name: copy}}}
  - apiVersion: kro.run/v1alpha1
    kind: ResourceGraphDefinition
    metadata: {name: shop}
    spec:
      schema: {apiVersion: v1alpha1, kind: Shop}
      resources:
      - {id: main, template: {apiVersion: kro.run/v1alpha1, kind: Store, metadata: {name: main, namespace: data}}}
      - {id: more, forEach: [{size: "${[3, 4]}"}], template: {apiVersion: kro.run/v1alpha1, kind: Store, metadata: {name: "more-${size}"}, spec: {size: "${size}"}}}
      - id: app
        template:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: app}
          data:
            main: ${main.status.host} ${main.spec.size} ${main.status.?copy.orValue("no copy")}
            more: ${more.map(m, m.status.host).join(",")}
  - &shop {apiVersion: kro.run/v1alpha1, kind: Shop, metadata: {name: one}}
  must:
  - size(names) == 4 && ConfigMap.main.metadata.namespace == "data" && ConfigMap["more-4"].data.size == "4"
  - 'ConfigMap.app.data == {"main": "main.data 2 no copy", "more": "more-3.shop,more-4.shop"}'
- name: a nested instance is checked at its template, and a status that only a cluster knows has no fallback
  environment: *expanding
  documents:
  - *store
  - apiVersion: kro.run/v1alpha1
    kind: ResourceGraphDefinition
    metadata: {name: shop}
    spec:
      schema: {apiVersion: v1alpha1, kind: Shop}
      resources:
      - {id: main, template: {apiVersion: kro.run/v1alpha1, kind: Store, metadata: {name: main}}}
      - {id: aa, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: aa}, data: {at: '${main.status.?address.orValue("")}'}}}
      - {id: bb, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: bb}, data: {at: '${main.status.?state.orValue("")}'}}} # here
      - {id: big, template: {apiVersion: kro.run/v1alpha1, kind: Store, metadata: {name: big}, spec: {size: 10}}} # here
      - {id: old, template: {apiVersion: kro.run/v1, kind: Store, metadata: {name: old}}} # here
  - *shop
  errors: [only a cluster knows server.status, 'and no "state"', at most 9, "declares kro.run/v1alpha1, not kro.run/v1"]
- name: the objects of a blueprint's instance inherit its target and keep
  environment: *expanding
  documents: [*store]
  blueprints:
    store-type:
      provides: {resource: store}
      resources:
      - {id: main, target: provider, keep: true, template: {apiVersion: kro.run/v1alpha1, kind: Store, metadata: {name: main}, spec: {backup: true}}}
      outputs: {host: "${main.status.host}"}
  workloads: {web: {main: {variables: {H: "${resources.db.host}"}}, resources: {db: {type: store}}}}
  must:
  - size(ConfigMap) == 2 && env.web.H.startsWith("shop-web-db-main-")
  - ConfigMap.all(n, ConfigMap[n].metadata.annotations["score-krm.dev/target"] == (n.contains("-copy-") ? "host" :"provider"))
  - ConfigMap.all(n, "Prune=false" in ConfigMap[n].metadata.annotations["argocd.argoproj.io/sync-options"].split(","))
- name: a target needs the instance whose definition has objects for it
  environment: *expanding
  config: {target: host}
  documents:
  - *store
  - apiVersion: kro.run/v1alpha1
    kind: ResourceGraphDefinition
    metadata: {name: shop}
    spec:
      schema: {apiVersion: v1alpha1, kind: Shop}
      resources:
      - {id: own, target: host, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: own}}}
      - {id: main, template: {apiVersion: kro.run/v1alpha1, kind: Store, metadata: {name: main}, spec: {backup: "${own.status.full}"}}} # here
  - *shop
  errors: [only a cluster knows own.status]
- name: instances may be ten deep
  environment: *expanding
  documents:
  - &chain
    apiVersion: kro.run/v1alpha1
    kind: ResourceGraphDefinition
    metadata: {name: chain}
    spec:
      schema: {apiVersion: v1alpha1, kind: Chain, spec: {left: integer}}
      resources:
      - {id: link, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: "link-${schema.spec.left}"}}}
      - {id: next, includeWhen: ["${schema.spec.left > 0}"], forEach: [{side: "${['a', 'b']}"}], template: {apiVersion: kro.run/v1alpha1, kind: Chain, metadata: {name: "${schema.metadata.name}${side}"}, spec: {left: "${schema.spec.left - 1}"}}} # here
  - {apiVersion: kro.run/v1alpha1, kind: Chain, metadata: {name: one}, spec: {left: 10}}
  must: [size(ConfigMap) == 11]
- name: and no deeper, which is said once
  environment: *expanding
  documents: [*chain, {apiVersion: kro.run/v1alpha1, kind: Chain, metadata: {name: one}, spec: {left: 11}}]
  errors: [instances pass the nesting limit of 10 levels]
