apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: rummy-referee
  labels:
    release: kube-prometheus-stack # The name of your Helm release of that chart.
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: rummy-referee
  endpoints:
    - {port: http, path: /metrics, interval: 30s}
