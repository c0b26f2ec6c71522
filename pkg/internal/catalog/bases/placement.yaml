apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: placement}
spec:
  description: The settings that say where pods run, and how they pull their images.
  types:
    Toleration:
      key: string
      operator: string | enum="Equal,Exists"
      value: string
      effect: string | enum="NoSchedule,PreferNoSchedule,NoExecute"
      tolerationSeconds: integer
  settings:
    imagePullSecrets: '[]string | default=[] format=id description="Secrets, made elsewhere, with registry credentials."'
    nodeSelector: map[string]string | keys=key format=labelValue description="Labels that a node must have."
    tolerations: '[]Toleration | description="Taints that the pods put up with."'
  checks:
  - when: '${settings.?tolerations.orValue([]).exists(t, t.?operator.orValue("") == "Exists" ? has(t.value) : !has(t.key))}'
    at: settings.tolerations
    error: a toleration needs a key, or else the operator Exists and no value
  let:
    pullSecrets: '${size(settings.imagePullSecrets) > 0 ? settings.imagePullSecrets.map(name, {"name": name}) : omit()}'
