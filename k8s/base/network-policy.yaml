# In: only from namespaces labelled as clients. Out: nothing, as the referee calls nobody.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rummy-referee
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: rummy-referee
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              rummy-referee/client: "true"
      ports:
        - {port: http, protocol: TCP}
