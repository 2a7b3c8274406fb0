import * as k8s from "@pulumi/kubernetes";
import { web } from "./web";

web("front", "512mb");

const report = { restartPolicy: "Never", containers: [{ name: "report", image: "shop/report:1" }] };
new k8s.batch.v1beta1.CronJob("report", {
    spec: { schedule: "0 4 * * *", jobTemplate: { spec: { template: { spec: report } } } },
});

new k8s.rbac.v1.Role("reader", { rules: [{ apiGroups: [""], resources: ["configmap"], verbs: ["get"] }] });

new k8s.apiextensions.CustomResource("tls", {
    apiVersion: "cert-manager.io/v1",
    kind: "Certificate",
    spec: {
        secretName: "tls",
        dnsName: ["shop.example.com"],
        issuerRef: { name: "ca", kind: "ClusterIssuer" },
    },
});

new k8s.yaml.v2.ConfigFile("scaling", { file: "k8s/scaling.yaml" });
