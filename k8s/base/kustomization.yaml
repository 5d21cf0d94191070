apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: rummy-referee
resources:
  - namespace.yaml
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
  - network-policy.yaml
images:
  - name: rummy-referee
    newTag: 1.3.0
# The generated name changes with the file, so editing a variant rolls the pods.
configMapGenerator:
  - name: rummy-referee-variants
    files: [variants.toml]
