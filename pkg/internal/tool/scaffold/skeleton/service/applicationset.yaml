# One Argo CD Application for each overlay but local.
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: ${{ values.name | dump }}
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
  - git:
      repoURL: ${{ values.repository | dump }}
      revision: HEAD
      directories:
      - path: "${{ values.path }}overlays/*"
      - path: "${{ values.path }}overlays/local"
        exclude: true
  template:
    metadata:
      name: ${{ values.name }}-{{.path.basename}}
    spec:
      project: default
      source:
        repoURL: ${{ values.repository | dump }}
        targetRevision: HEAD
        path: "{{.path.path}}"
      destination:
        server: https://kubernetes.default.svc
        namespace: ${{ values.name }}-{{.path.basename}}
      syncPolicy:
        automated: {prune: true, selfHeal: true}
        syncOptions: [CreateNamespace=true, ServerSideApply=true]
