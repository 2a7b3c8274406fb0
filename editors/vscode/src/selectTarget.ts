import * as vscode from "vscode";
import { isProgram } from "./documents";
import { displayName } from "./names";
import type { Server } from "./server";
import { requestTarget, type Target } from "./target";
import { storeFor } from "./targetStore";

/** The first release to remove an API. An older one can still be set by hand. */
const oldestOfferedMinor = 16;

function releases({ kubeVersion, kubeVersions = [kubeVersion], newest }: Target): vscode.QuickPickItem[] {
  const items: vscode.QuickPickItem[] = [];
  for (let minor = Number(newest.split(".")[1]); minor >= oldestOfferedMinor; minor--) {
    const label = `1.${minor}`;
    const picked = kubeVersions.includes(label);
    items.push({ label, picked, description: picked ? "current" : "" });
  }
  return items;
}

/** Several targets are chosen together, so that none is dropped unseen. */
async function ask(target: Target, storeName: string): Promise<string | string[] | undefined> {
  const options = {
    title: "Target Kubernetes Release",
    placeHolder: `The release that your cluster runs, to be saved in ${storeName}`,
  };
  if ((target.kubeVersions?.length ?? 1) === 1) {
    return (await vscode.window.showQuickPick(releases(target), options))?.label;
  }
  const chosen = await vscode.window.showQuickPick(releases(target), { ...options, canPickMany: true });
  return chosen?.length ? chosen.map(({ label }) => label).reverse() : undefined;
}

/** Asks for the release that the active document is checked against, and saves it. */
export async function selectTarget({ client }: Server): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (client === undefined || document === undefined || !isProgram(document)) {
    void vscode.window.showInformationMessage(
      `${displayName}: Open a Python, TypeScript or JavaScript file of a Pulumi project first.`,
    );
    return;
  }
  const target = await requestTarget(client, document);
  const store = storeFor(document.uri, target);
  const choice = await ask(target, store.name);
  if (choice === undefined) {
    return;
  }
  try {
    await store.save(choice);
  } catch (error) {
    void vscode.window.showErrorMessage(`${displayName}: Cannot change ${store.name}: ${(error as Error).message}`);
  }
}
