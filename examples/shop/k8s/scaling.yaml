apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: front
spec:
  maxReplicas: 5
  scaleTargetRef: {apiVersion: apps/v1, kind: Deploymnet, name: front}
