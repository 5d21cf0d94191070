apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: rummy-referee
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: rummy-referee
  endpoints:
    - {port: http, path: /metrics, interval: 30s}
