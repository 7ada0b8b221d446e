apiVersion: v1
kind: Service
metadata:
  name: nats
spec:
  selector: {app.kubernetes.io/name: nats}
  ports:
    - {name: client, port: 4222}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nats
spec:
  serviceName: nats
  selector:
    matchLabels: {app.kubernetes.io/name: nats}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: nats}
    spec:
      containers:
        - name: server
          image: nats:2.11.9-alpine
          command: [nats-server]
          args: [--config=/etc/nats/nats.conf, --addr=0.0.0.0, --http_port=8222, --jetstream, --store_dir=/data]
          env:
            - {name: NATS_GATEWAY, valueFrom: {secretKeyRef: {name: greenroom, key: NATS_GATEWAY}}}
            - {name: NATS_EVALUATOR, valueFrom: {secretKeyRef: {name: greenroom, key: NATS_EVALUATOR}}}
            - {name: NATS_CHAT, valueFrom: {secretKeyRef: {name: greenroom, key: NATS_CHAT}}}
            - {name: NATS_CONFIG, valueFrom: {secretKeyRef: {name: greenroom, key: NATS_CONFIG}}}
            - {name: NATS_KNOWLEDGE, valueFrom: {secretKeyRef: {name: greenroom, key: NATS_KNOWLEDGE}}}
            - {name: NATS_NOTIFIER, valueFrom: {secretKeyRef: {name: greenroom, key: NATS_NOTIFIER}}}
            - {name: NATS_BACKUP, valueFrom: {secretKeyRef: {name: greenroom, key: NATS_BACKUP}}}
            - {name: NATS_RELEASE_READER, valueFrom: {secretKeyRef: {name: greenroom, key: NATS_RELEASE_READER}}}
          ports:
            - {name: client, containerPort: 4222}
            - {name: monitor, containerPort: 8222}
          startupProbe:
            httpGet: {path: /healthz, port: monitor}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /healthz, port: monitor}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: "/healthz?js-enabled-only=true", port: monitor}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: configuration, mountPath: /etc/nats}
      volumes:
        - {name: configuration, configMap: {name: nats}}
