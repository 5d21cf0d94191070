apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: rummy-referee
resources:
  - ../../base
  - service-monitor.yaml
  - alerts.yaml
  - network-policy.yaml
configMapGenerator:
  - name: rummy-referee-dashboard
    files: [dashboard.json]
    options:
      disableNameSuffixHash: true
      labels: {grafana_dashboard: "1"}
