kubeVersion: "1.34"
