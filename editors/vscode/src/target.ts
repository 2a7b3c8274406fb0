import type * as vscode from "vscode";
import type { Client } from "./client";
import { id } from "./names";

/** The Kubernetes release that a document is checked against. */
export interface Target {
  kubeVersion: string;
  /** All targets, of which that is the newest. An older server leaves it out. */
  kubeVersions?: string[];
  origin: "default" | "editor" | "file" | "snapshot";
  /** The settings file or snapshot that names the release. */
  file?: string;
  /** The newest release that the server knows. */
  newest: string;
}

export function requestTarget(client: Client, document: vscode.TextDocument): Promise<Target> {
  return client.sendRequest(`${id}/target`, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
  });
}
