import * as k8s from "@pulumi/kubernetes";

export function web(name: string, memory: string): k8s.apps.v1.Deployment {
    const labels = { app: name };
    return new k8s.apps.v1.Deployment(name, {
        metadata: { name },
        spec: {
            selector: { matchLabels: labels },
            template: {
                metadata: { labels },
                spec: { containers: [{ name, image: `shop/${name}:1`, resources: { limits: { memory } } }] },
            },
        },
    });
}
