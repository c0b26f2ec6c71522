# A profile that hands the whole workload, resources included, to one Crossplane composite.
apiVersion: score-krm.dev/v1alpha1
kind: Blueprint
metadata: {name: managed}
spec:
  description: A ManagedApp, whose composition runs the pods and provides the resources.
  provides: {profile: managed}
  provisioning: false
  cannotUse: [schedule, runBefore, strategy]
  address:
    host: ${workload.name}
    ports: ${workload.ports}
  resources:
  - id: app
    readyWhen: ['${app.status.conditions.exists(c, c.type == "Ready" && c.status == "True")}']
    template:
      apiVersion: platform.acme.example/v1alpha1
      kind: ManagedApp
      metadata: {name: "${workload.name}"}
      spec:
        replicas: ${workload.platform.scaling.?replicas}
        # Placeholders for resources are left in it, for the composition to fill in.
        template: ${workload.podTemplate}
        ports: ${workload.ports}
        resources: ${workload.resources}
