# One Application for each open pull request, with its own namespace and host. It needs the sidecar.
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: shop-previews
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
  - pullRequest:
      github: {owner: example, repo: shop, labels: [preview]}
      requeueAfterSeconds: 300
  template:
    metadata:
      name: shop-pr-{{.number}}
    spec:
      project: default
      source:
        repoURL: https://github.com/example/shop.git
        targetRevision: "{{.head_sha}}"
        path: overlays-examples/shop/preview
        plugin:
          name: score-krm
          env:
          - {name: NAMESPACE, value: "shop-pr-{{.number}}"}
          - {name: DOMAIN, value: "pr-{{.number}}.preview.example.com"}
          - {name: IMAGES, value: "frontend=registry.example.com/shop/frontend:{{.head_short_sha}}"}
      destination:
        server: https://kubernetes.default.svc
        namespace: shop-pr-{{.number}}
      syncPolicy:
        automated: {prune: true}
        syncOptions: [CreateNamespace=true, ServerSideApply=true]
