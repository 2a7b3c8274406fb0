import * as vscode from "vscode";
import { findBinary, openPathSetting } from "./binary";
import type { Client } from "./client";
import { commands, displayName, id } from "./names";

const remedies = {
  "Open Settings": openPathSetting,
  "Restart Server": () => vscode.commands.executeCommand(commands.restart),
  "Show Log": () => vscode.commands.executeCommand(commands.showLog),
};

/** The life of the server's process: starting it, replacing it, and telling the user when that fails. */
export class Server {
  private current: Client | undefined;
  private lastTransition = Promise.resolve();
  private readonly changes = new vscode.EventEmitter<void>();

  /** Whether anything has asked for a server yet. */
  wanted = false;

  /** Why there is no server, when one was wanted. */
  failure: string | undefined;

  /** Fires when the server starts, stops or reloads its settings. */
  readonly onDidChange = this.changes.event;

  constructor(
    private readonly extensionPath: string,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** The client, while it can answer. */
  get client(): Client | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  /** Starts a new server in place of any that runs. Calls take turns. */
  restart(): Promise<void> {
    this.wanted = true;
    this.lastTransition = this.lastTransition.then(() => this.stop()).then(() => this.start());
    return this.lastTransition;
  }

  async stop(): Promise<void> {
    const client = this.current;
    this.current = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(`The server did not stop cleanly: ${String(error)}`);
    });
  }

  private async start(): Promise<void> {
    this.failure = undefined;
    try {
      await this.connect(await findBinary(this.extensionPath));
    } catch (error) {
      this.fail((error as Error).message, "Open Settings");
    }
  }

  private async connect(command: string): Promise<void> {
    this.log.info(`Starting ${command}`);
    // Loaded late, so that a workspace without Pulumi never pays for the protocol library.
    const { Client } = await import("./client.js");
    const giveUp = (reason: string): void => {
      if (this.current === client) {
        this.fail(`${reason} Its log says why; restart it to try again.`, "Restart Server");
      }
    };
    const client = new Client({ command, cwd: this.extensionPath, log: this.log, onGiveUp: giveUp });
    const announce = (): void => {
      this.changes.fire();
    };
    client.onDidChangeState(() => {
      // The client tries again after a start that failed before the process ended.
      if (this.client === client) {
        this.failure = undefined;
      }
      announce();
    });
    client.onNotification(`${id}/settingsChanged`, announce);
    this.current = client;
    // The client either tries again or gives up, and has logged the error.
    await client.start().catch(() => undefined);
  }

  private fail(message: string, remedy: keyof typeof remedies): void {
    if (this.failure !== undefined) {
      return;
    }
    this.failure = message;
    this.log.error(message);
    this.changes.fire();
    void vscode.window.showErrorMessage(`${displayName}: ${message}`, remedy, "Show Log").then((choice) => {
      if (choice !== undefined) {
        void remedies[choice]();
      }
    });
  }
}
