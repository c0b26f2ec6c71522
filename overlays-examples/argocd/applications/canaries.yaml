# An Application that leaves to Argo Rollouts what it changes during a canary.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop-canaries
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/shop/deploy.git
    targetRevision: main
    path: overlays/prod
  destination:
    server: https://kubernetes.default.svc
    namespace: shop-prod
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    # Without ApplyOutOfSyncOnly, each sync would write the weights of Git again.
    syncOptions: [CreateNamespace=true, ServerSideApply=true, ApplyOutOfSyncOnly=true]
  ignoreDifferences:
  - kind: Service
    jqPathExpressions:
    - .spec.selector["rollouts-pod-template-hash"]
  # The rules that a step adds have names, and the rendered one has none.
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    jqPathExpressions:
    - select(.metadata.labels["score-krm.dev/canary"]) | .spec.rules[].backendRefs[]?.weight
    - select(.metadata.labels["score-krm.dev/canary"]) | .spec.rules[] | select(.name)
  - group: gateway.networking.k8s.io
    kind: GRPCRoute
    jqPathExpressions:
    - select(.metadata.labels["score-krm.dev/canary"]) | .spec.rules[].backendRefs[]?.weight
    - select(.metadata.labels["score-krm.dev/canary"]) | .spec.rules[] | select(.name)
  # Here the rendered rules are called port-NAME.
  - group: networking.istio.io
    kind: VirtualService
    jqPathExpressions:
    - select(.metadata.labels["score-krm.dev/canary"]) | .spec.http[].route[]?.weight
    - select(.metadata.labels["score-krm.dev/canary"]) | .spec.http[] | select(.name and (.name | startswith("port-") | not))
