import pulumi_kubernetes as k8s  # type: ignore

greeting = "hello"
replicas: int = greeting

k8s.apiextensions.CustomResource("web",
    api_version="apps/v1",
    kind="Deploymnet",
)

lock = {"apiVersion": "coordination.k8s.io/v1", "kind": "Lease"}
report = {"apiVersion": "batch/v1beta1", "kind": "CronJob"}
edge = {"kind": "Ingress", "apiVersion": ""}
