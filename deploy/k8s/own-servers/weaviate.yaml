apiVersion: v1
kind: Service
metadata:
  name: weaviate
spec:
  selector: {app.kubernetes.io/name: weaviate}
  ports:
    - {name: http, port: 8080}
    - {name: grpc, port: 50051}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: weaviate
spec:
  serviceName: weaviate
  selector:
    matchLabels: {app.kubernetes.io/name: weaviate}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: weaviate}
    spec:
      containers:
        - name: server
          image: semitechnologies/weaviate:1.40.3
          args: [--host=0.0.0.0, --port=8080, --scheme=http]
          env:
            - {name: AUTHENTICATION_APIKEY_ALLOWED_KEYS, valueFrom: {secretKeyRef: {name: greenroom, key: WEAVIATE_KEY}}}
            - {name: AUTHENTICATION_APIKEY_USERS, value: greenroom}
            - {name: AUTHENTICATION_APIKEY_ENABLED, value: "true"}
            - {name: AUTHENTICATION_ANONYMOUS_ACCESS_ENABLED, value: "false"}
            - {name: AUTOSCHEMA_ENABLED, value: "false"}
            - {name: DISABLE_TELEMETRY, value: "true"}
            - {name: GO_PROFILING_DISABLE, value: "true"}
            - {name: LIMIT_RESOURCES, value: "true"}
            - {name: PERSISTENCE_DATA_PATH, value: /data/weaviate}
            # A lone node remembers its address, so it gets one that outlives the pod.
            - {name: CLUSTER_HOSTNAME, value: weaviate}
            - {name: CLUSTER_BIND_ADDR, value: 127.0.0.1}
            - {name: CLUSTER_ADVERTISE_ADDR, value: 127.0.0.1}
          ports:
            - {name: http, containerPort: 8080}
            - {name: grpc, containerPort: 50051}
          startupProbe:
            httpGet: {path: /v1/.well-known/ready, port: http}
            periodSeconds: 5
            failureThreshold: 120
          readinessProbe:
            httpGet: {path: /v1/.well-known/ready, port: http}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /v1/.well-known/live, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 4Gi}
          volumeMounts:
            - {name: data, mountPath: /data}
