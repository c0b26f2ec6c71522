apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: metrics}
spec:
  description: >-
    Acts on the option observability.metrics: a port on the Service, and either
    prometheus.io annotations or a monitor for the Prometheus Operator.
  provides: {addon: workload}
  includeWhen: ["${workload.platform.observability.?metrics.enabled.orValue(false)}"]
  settings:
    monitor: >-
      string | default=annotations enum="annotations,ServiceMonitor,PodMonitor"
      description="How Prometheus finds the pods. Without a Service port, or with a canary's second Service, a
      ServiceMonitor becomes a PodMonitor."
    labels: >-
      map[string]string | default={} keys=key format=labelValue
      description="Labels by which Prometheus selects monitors."
    namespace: >-
      string | format=label description="Where Prometheus runs. An isolated workload admits it on the metrics port."
  let:
    metrics: ${workload.platform.observability.metrics}
    # The Score file's own ports that lead to the metrics. With none, this add-on contributes one.
    declared: ${workload.ports.filter(p, p.targetPort == metrics.port && p.protocol == "TCP")}
    # The port goes on the Service, unless that would publish it outside the cluster or the profile has none.
    onService: >-
      ${workload.platform.service.type == "ClusterIP" && workload.profile.?controller.scalable.orValue(false)}
    portName: '${size(declared) > 0 ? declared[0].name : "metrics"}'
    annotated: ${settings.monitor == "annotations"}
    # Through two Services, each pod would be scraped twice, and every sum would be doubled.
    viaService: ${settings.monitor == "ServiceMonitor" && onService && !workload.address.split}
    selector: {matchLabels: {score.dev/workload: "${workload.name}"}}
  checks:
  - when: ${size(declared) == 0 && onService && workload.ports.exists(p, p.name == "metrics" || p.port == metrics.port)}
    at: platform.observability.metrics
    error: the Service has a port named metrics or numbered ${metrics.port} already, and it leads elsewhere
    hint: set observability.metrics.port to that port's targetPort
  - when: ${!annotated && size(workload.address.via) > 0 && size(declared) == 0}
    at: platform.observability.metrics
    error: a monitor needs a declared port, and the profile ${workload.profile.name} allows no second one
    hint: serve metrics on the service's port
  contributes:
    ports: '${size(declared) > 0 ? [] : [{"name": "metrics", "port": metrics.port, "service": onService}]}'
    podAnnotations: >-
      ${!annotated ? {} : {
        "prometheus.io/scrape": "true",
        "prometheus.io/port": string(metrics.port),
        "prometheus.io/path": metrics.path
      }}
    admits:
    - name: metrics
      namespaces: ${[?settings.?namespace]}
      ports: [{port: "${metrics.port}"}]
      needs: settings.metrics.namespace
  resources:
  - id: serviceMonitor
    includeWhen: ["${viaService}"]
    template:
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: {name: "${workload.name}", labels: "${settings.labels}"}
      spec:
        selector: ${selector}
        endpoints: [{port: "${portName}", path: "${metrics.path}"}]
  - id: podMonitor
    includeWhen: ["${!annotated && !viaService}"]
    template:
      apiVersion: monitoring.coreos.com/v1
      kind: PodMonitor
      metadata: {name: "${workload.name}", labels: "${settings.labels}"}
      spec:
        selector: ${selector}
        podMetricsEndpoints: [{portNumber: "${metrics.port}", path: "${metrics.path}"}]
