apiVersion: argoproj.io/v1alpha1
kind: ConfigManagementPlugin
metadata:
  name: score-krm
spec:
  # With no discover, only an Application that names this plugin uses it.
  generate:
    command: [/score-krm, build, --argocd-env, .]
