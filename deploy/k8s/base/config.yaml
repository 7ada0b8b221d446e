apiVersion: apps/v1
kind: Deployment
metadata:
  name: config
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: config}
  template:
    metadata:
      labels: {app.kubernetes.io/name: config}
    spec:
      containers:
        - name: greenroom
          args: [serve, config]
          env:
            - {name: NATS_PASSWORD, valueFrom: {secretKeyRef: {name: greenroom, key: NATS_CONFIG}}}
            - {name: MONGO_PASSWORD, valueFrom: {secretKeyRef: {name: greenroom, key: MONGO_CONFIG}}}
            - {name: GREENROOM_NATS_URL, value: "$(NATS_SCHEME)://config:$(NATS_PASSWORD)@$(NATS_ADDRESS)"}
            - {name: GREENROOM_MONGO_URL, value: "$(MONGO_SCHEME)://config:$(MONGO_PASSWORD)@$(MONGO_ADDRESS)"}
          resources:
            requests: {cpu: 250m, memory: 192Mi}
            limits: {memory: 1Gi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: config
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: config}
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: config
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: config}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
