import * as k8s from "@pulumi/kubernetes";

const greeting = "hello";
const replicas: number = greeting;

new k8s.apiextensions.CustomResource("web", {
    apiVersion: "apps/v1",
    kind: "Deploymnet",
});

export const lock = { apiVersion: "coordination.k8s.io/v1", kind: "Lease" };
export const report = { apiVersion: "batch/v1beta1", kind: "CronJob" };
export const edge = { kind: "Ingress", apiVersion: "" };
