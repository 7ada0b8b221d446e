# Add a `to` with your servers' networks to each rule. Without one, these ports are open everywhere.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-the-servers
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: service}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 4222}]
    - ports: [{port: 27015, endPort: 27019}]
