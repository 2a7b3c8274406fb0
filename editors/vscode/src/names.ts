/** Names the binary, and prefixes the settings, commands and protocol extensions. */
export const id = "pulumi-k8s-ls";

export const displayName = "Pulumi Kubernetes";

export const settingsFileName = ".pulumi-k8s-ls.yaml";

export const commands = {
  fixProject: `${id}.fixProject`,
  restart: `${id}.restart`,
  selectTarget: `${id}.selectTarget`,
  showLog: `${id}.showLog`,
};
