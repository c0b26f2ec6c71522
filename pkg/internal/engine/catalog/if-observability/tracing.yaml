apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: tracing}
spec:
  description: Acts on the option observability.tracing, with OpenTelemetry's standard variables.
  provides: {addon: workload}
  includeWhen: ["${workload.platform.observability.?tracing.enabled.orValue(false)}"]
  settings:
    endpoint: string | format=url description="The collector's OTLP URL. Without it, the SDK's own default applies."
    protocol: string | enum="grpc,http/protobuf,http/json" description="The OTLP protocol."
    namespace: string | format=label description="Where the collector runs, for the egress policy."
  contributes:
    variables:
      OTEL_SERVICE_NAME: ${workload.name}
      OTEL_RESOURCE_ATTRIBUTES: deployment.environment.name=${environment.name}
      OTEL_TRACES_SAMPLER: parentbased_traceidratio
      OTEL_TRACES_SAMPLER_ARG: ${workload.platform.observability.tracing.samplingRate}
      OTEL_EXPORTER_OTLP_ENDPOINT: ${settings.?endpoint}
      OTEL_EXPORTER_OTLP_PROTOCOL: ${settings.?protocol}
    # For the egress policy.
    calls: >-
      ${has(settings.namespace) ? [{"namespace": settings.namespace}]
        : has(settings.endpoint) ? [{"outside": "the trace collector (settings.tracing.namespace is not set)"}]
        : []}
