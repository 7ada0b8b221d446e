# Pods may call out to the three servers, and each server says whom it lets in.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-the-servers
spec:
  podSelector: {}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [nats, mongo, weaviate]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: nats
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: nats}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/component: service}
        - namespaceSelector:
            matchLabels: {greenroom/release-reader: "true"}
      ports: [{port: 4222}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: mongo
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: mongo}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/component: service}
        - podSelector:
            matchLabels: {app.kubernetes.io/name: mongo-users}
      ports: [{port: 27017}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: weaviate
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: weaviate}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: knowledge}
      ports: [{port: 8080}, {port: 50051}]
