apiVersion: score.dev/v1b1
metadata:
  name: report
  platform:
    profile: cronjob
    schedule: "0 3 * * *"
containers:
  report:
    image: registry.example.com/shop/worker:1.4.0
    args: [report, --yesterday]
    variables:
      API_URL: ${resources.api.url}
resources:
  api: {type: service}
