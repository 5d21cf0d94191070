apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: rummy-referee
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: rummy-referee}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
