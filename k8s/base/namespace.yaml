apiVersion: v1
kind: Namespace
metadata:
  name: rummy-referee
  labels:
    pod-security.kubernetes.io/enforce: restricted
    # Enforcement looks only at pods. This is what speaks up when a Deployment is applied.
    pod-security.kubernetes.io/warn: restricted
