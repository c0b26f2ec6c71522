apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: logging}
spec:
  description: Acts on the option observability.logging, with the variables LOG_FORMAT and LOG_LEVEL.
  provides: {addon: workload}
  includeWhen: ["${workload.platform.observability.?logging.enabled.orValue(false)}"]
  contributes:
    variables:
      LOG_FORMAT: ${workload.platform.observability.logging.format}
      LOG_LEVEL: ${workload.platform.observability.logging.level}
