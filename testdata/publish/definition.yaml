# A definition with every marker, and every field that only shapes the CRD.
apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata: {name: proxy}
spec:
  schema:
    group: publish.example
    apiVersion: v1beta1
    kind: Proxy
    scope: Cluster
    shortNames: [px]
    categories: [edge]
    additionalPrinterColumns: [{name: Zone, type: string, jsonPath: .spec.zone, priority: 1}]
    metadata: {labels: {team: edge}, annotations: {note: shared}}
    types:
      Port: {name: string | required=true, number: integer | immutable=true minimum=1 maximum=65535}
    spec:
      zone: string | required=true immutable=true pattern="^[a-z]+$" minLength=2 maxLength=8 description="Where it runs."
      banner: string | default="one\ntwo"
      size: integer | default=2 enum="1,2,4"
      weight: float | validation="self > 0.0" validation="self < 1.0"
      tags: '[]string | uniqueItems=true minItems=1 maxItems=2'
      ports: '[]Port | listType=map listMapKey=name'
      peers: '[]map[string]string | uniqueItems=true'
      limits: 'map[string]integer | default={"open": 5}'
      extra: object
      tls: {enabled: boolean | default=true}
      login: {user: string | required=true, shell: string | default=sh}
    status:
      host: ${config.metadata.name}
      seen: {count: "${size(config.data)}"}
  resources:
  - id: config
    template:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: "${schema.metadata.name}"}
      data: {spec: "${json.marshal(schema.spec)}"}
