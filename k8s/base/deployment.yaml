apiVersion: apps/v1
kind: Deployment
metadata:
  name: rummy-referee
  labels:
    app.kubernetes.io/name: rummy-referee
spec:
  # The autoscaler owns the number of replicas.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: rummy-referee
  template:
    metadata:
      labels:
        app.kubernetes.io/name: rummy-referee
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40 # The pause, then up to 25 s for requests under way.
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: rummy-referee
      containers:
        - name: referee
          image: rummy-referee
          ports:
            - {name: http, containerPort: 8000}
          env:
            - name: RUMMY_API_KEYS
              valueFrom:
                secretKeyRef: {name: rummy-referee-keys, key: api-keys}
            - {name: RUMMY_SIGNING_KEY_FILE, value: /etc/rummy/keys/signing-key.pem}
            - {name: RUMMY_PUBLIC_KEYS_FILE, value: /etc/rummy/keys/public-keys.json}
            - {name: RUMMY_VARIANTS_FILE, value: /etc/rummy/variants/variants.toml}
          resources:
            # The CPU limit sets the number of workers.
            requests: {cpu: "1", memory: 192Mi}
            limits: {cpu: "1", memory: 512Mi}
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 1
            failureThreshold: 30
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Traffic goes on arriving until every proxy has heard that the pod is leaving.
            preStop:
              sleep: {seconds: 10}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: keys, mountPath: /etc/rummy/keys, readOnly: true}
            - {name: variants, mountPath: /etc/rummy/variants, readOnly: true}
            - {name: scratch, mountPath: /dev/shm}
      volumes:
        - name: keys
          secret:
            secretName: rummy-referee-keys
            defaultMode: 0440
            items:
              - {key: signing-key.pem, path: signing-key.pem}
              - {key: public-keys.json, path: public-keys.json}
        - name: variants
          configMap: {name: rummy-referee-variants}
        - name: scratch
          emptyDir: {medium: Memory, sizeLimit: 32Mi}
