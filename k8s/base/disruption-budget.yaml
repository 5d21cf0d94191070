apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rummy-referee
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: rummy-referee
