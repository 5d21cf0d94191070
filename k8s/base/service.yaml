apiVersion: v1
kind: Service
metadata:
  name: rummy-referee
  labels:
    app.kubernetes.io/name: rummy-referee
spec:
  selector:
    app.kubernetes.io/name: rummy-referee
  ports:
    - {name: http, port: 80, targetPort: http}
