import * as k8s from "@pulumi/kubernetes";

new k8s.batch.v1beta1.CronJob("report", {
    spec: {
        schedule: "0 4 * * *",
        jobTemplate: { spec: { template: { spec: { containers: [{ name: "report", image: "report:1" }] } } } },
    },
});

new k8s.autoscaling.v2.HorizontalPodAutoscaler("web", {
    spec: {
        maxReplicas: 5,
        scaleTargetRef: { apiVersion: "apps/v1", kind: "Deploymnet", name: "web" },
    },
});

new k8s.apiextensions.CustomResource("tls", {
    apiVersion: "cert-manager.io/v1",
    kind: "Certificate",
    spec: {
        secretName: "tls",
        dnsName: ["shop.example.com"],
        issuerRef: { name: "ca", kind: "ClusterIssuer" },
    },
});
