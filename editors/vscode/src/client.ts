import * as vscode from "vscode";
import { CloseAction, type ErrorHandler, LanguageClient } from "vscode-languageclient/node";
import { selector } from "./documents";
import { displayName, id } from "./names";

export interface ClientOptions {
  command: string;
  /** Never a workspace folder: Windows looks there for a command before it looks on PATH. */
  cwd: string;
  log: vscode.LogOutputChannel;
  /** Called when the server has died too often to be restarted again. */
  onGiveUp: () => void;
}

/** A language client that logs its errors and leaves notifications to its owner, who can say what to do. */
export class Client extends LanguageClient {
  constructor({ command, cwd, log, onGiveUp }: ClientOptions) {
    super(
      id,
      displayName,
      { command, args: ["serve", "--stdio"], options: { cwd } },
      {
        documentSelector: selector,
        outputChannel: log,
        initializationOptions: () => vscode.workspace.getConfiguration().get<object>(id),
        initializationFailedHandler: () => false,
        // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else tells the server when to pull again
        synchronize: { configurationSection: id },
        errorHandler: {
          error: (...details) => standard.error(...details),
          closed: async () => {
            const { action } = await standard.closed();
            if (action === CloseAction.DoNotRestart) {
              onGiveUp();
            }
            return { action, handled: true };
          },
        },
      },
    );
    const standard: ErrorHandler = this.createDefaultErrorHandler();
  }

  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
