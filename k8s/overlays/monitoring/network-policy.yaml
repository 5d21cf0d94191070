apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rummy-referee-scrape
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: rummy-referee
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
      ports:
        - {port: http, protocol: TCP}
