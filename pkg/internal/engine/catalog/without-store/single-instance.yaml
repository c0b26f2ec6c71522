# Without External Secrets, the output has an empty Secret, and an init container of the server fills it.
spec:
  let:
    # The write makes the Secret immutable, so the API server refuses a second password. SQL Server wants the Aa1.
    passwordScript: |
      [ -z "$EXISTING" ] || exit 0
      random=$(tr -dc A-Za-z0-9 </dev/urandom | head -c 29)
      [ -n "$random" ] || exit 1
      printf '{"immutable": true, "stringData": {"password": "Aa1%s"}}' "$random" |
        curl --silent --show-error --fail --max-time 30 --output /dev/null --request PATCH --data @- \
          --cacert /account/ca.crt --header "Authorization: Bearer $(cat /account/token)" \
          --header 'Content-Type: application/merge-patch+json' \
          "https://kubernetes.default.svc/api/v1/namespaces/$NAMESPACE/secrets/$SECRET"
  resources:
  - {id: generator, includeWhen: ["${false}"], merge: {}}
  - {id: secret, includeWhen: ["${false}"], merge: {}}
  # The server is kept, and it cannot start without these four.
  - id: passwordHolder
    keep: true
    template: {apiVersion: v1, kind: Secret, metadata: {name: "${secretName}"}}
  - id: passwordMakerAccount
    keep: true
    template: {apiVersion: v1, kind: ServiceAccount, metadata: {name: "${secretName}"}}
  # The right to create Secrets could not be limited to one name, but the right to patch can.
  - id: passwordMakerRole
    keep: true
    template:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: {name: "${secretName}"}
      rules: [{apiGroups: [""], resources: [secrets], resourceNames: ["${secretName}"], verbs: [patch]}]
  - id: passwordMakerBinding
    keep: true
    template:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: {name: "${secretName}"}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "${secretName}"}
      subjects: [{kind: ServiceAccount, name: "${secretName}"}]
  - id: server
    merge:
      metadata:
        annotations: {score-krm.dev/external: ConfigMap/kube-root-ca.crt}
      spec:
        template:
          spec:
            serviceAccountName: ${secretName}
            initContainers:
            - name: password
              image: ${settings.?passwordImage.orValue("quay.io/curl/curl:8.21.0")}
              command: [sh, -c, "${passwordScript}"]
              env:
              - {name: EXISTING, valueFrom: {secretKeyRef: {name: "${secretName}", key: password, optional: true}}}
              # The account has the Secret's name, and keeps it when an overlay renames both.
              - {name: SECRET, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.serviceAccountName}}}
              - {name: NAMESPACE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}}
              resources: ${settings.?resources}
              securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
              volumeMounts: [{name: account, mountPath: /account, readOnly: true}]
            # Only the init container mounts this, so the server has no token.
            volumes:
            - name: account
              projected:
                sources:
                - serviceAccountToken: {path: token, expirationSeconds: 600}
                - configMap: {name: kube-root-ca.crt}
