# Greenroom on servers that somebody else runs. Put their addresses here and in network.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: greenroom
resources:
  - ../base
  - network.yaml
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - NATS_SCHEME=tls
      - NATS_ADDRESS=nats.example:4222
      - GREENROOM_NATS_REPLICAS=3
      - MONGO_SCHEME=mongodb+srv
      - MONGO_ADDRESS=mongo.example/?authSource=admin
      # Without Weaviate, delete this line and the Secret's WEAVIATE_KEY.
      - GREENROOM_WEAVIATE_URL=https://weaviate.example
