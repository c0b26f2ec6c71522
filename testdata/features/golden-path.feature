Feature: A Fawkes golden-path service is deployed from its score.yaml

  The service is overlays-examples/fawkes. Objects are written as Kind/name, and
  <store path#key> stands for a value that External Secrets reads from Vault.

  Background:
    Given the golden-path service "ledger"

  Scenario: Score is translated into Kubernetes objects
    When kustomize builds the overlay "dev"
    Then the output has Deployment/ledger, Service/ledger, Ingress/ledger
    And Deployment/ledger has "namespace: finance-dev"
    And Ingress/ledger has "secretName: ledger-tls"

  Scenario: A memory change reaches the Deployment
    Given the developer changes "memory: 512Mi" to "memory: 2Gi" in score.yaml
    When kustomize builds the overlay "dev"
    Then Deployment/ledger has "memory: 2Gi"
    And Deployment/ledger does not have "512Mi"

  Scenario Outline: The same file goes from dev to prod
    When kustomize builds the overlay "<environment>"
    Then Ingress/ledger has "host: ledger.<environment>.fawkes.idp"
    And SecretStore/ledger has "server: https://vault.<environment>.fawkes.local"
    And <scaled object> has "<scale>"
    And the container's STAGE is "<environment>"

    Examples:
      | environment | scaled object                  | scale          |
      | dev         | Deployment/ledger              | replicas: 1    |
      | staging     | Deployment/ledger              | replicas: 2    |
      | prod        | HorizontalPodAutoscaler/ledger | minReplicas: 3 |

  Scenario: A database comes with its credentials from Vault
    When kustomize builds the overlay "prod"
    Then the container's DATABASE_URL is "postgresql://<escaped ledger/books#username>:<escaped ledger/books#password>@<store ledger/books#host>:<store ledger/books#port>/ledger"

  Scenario: So does a cache
    When kustomize builds the overlay "prod"
    Then the container's CACHE_URL is "redis://<escaped ledger/rates#username>:<escaped ledger/rates#password>@<store ledger/rates#host>:<store ledger/rates#port>"

  Scenario: A secret is read from its Vault path
    When kustomize builds the overlay "prod"
    Then the container's SIGNING_KEY is "<store secret/finance/ledger/keys#SIGNING_KEY>"

  Scenario: A volume is claimed, mounted and never pruned
    When kustomize builds the overlay "prod"
    Then PersistentVolumeClaim/ledger-exports has "storage: 2Gi"
    And PersistentVolumeClaim/ledger-exports has "Prune=false"
    And Deployment/ledger has "mountPath: /exports"

  Scenario: An autoscaler owns the number of replicas
    When kustomize builds the overlay "prod"
    Then HorizontalPodAutoscaler/ledger has "maxReplicas: 12"
    And Deployment/ledger does not have "replicas:"

  Scenario: Prometheus finds the metrics, and may reach them
    When kustomize builds the overlay "prod"
    Then Deployment/ledger has "prometheus.io/scrape"
    And Service/ledger has "port: 9090"
    And NetworkPolicy/ledger-allow-metrics has "- monitoring"

  Scenario: The pods run with a restricted security context
    When kustomize builds the overlay "dev"
    Then Deployment/ledger has "runAsUser: 65534"
    And Deployment/ledger has "runAsNonRoot: true"
    And Deployment/ledger has "allowPrivilegeEscalation: false"

  Scenario: A missing apiVersion stops the build
    Given the developer changes "apiVersion: score.dev/v1b1" to "" in score.yaml
    When kustomize builds the overlay "dev"
    Then the build fails with "score.yaml:2:1: error: this looks like a Score workload, but it has no apiVersion", and prints no manifest

  Scenario: An app with no Score file is untouched
    Given the overlay "legacy" has only this manifest, and no generator:
      """
      {apiVersion: v1, kind: ConfigMap, metadata: {name: legacy}}
      """
    When kustomize builds the overlay "legacy"
    Then the output has exactly ConfigMap/legacy
    And ConfigMap/legacy does not have "score"
