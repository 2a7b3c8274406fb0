import * as vscode from "vscode";
import { CloseAction, ErrorAction, type ErrorHandler, LanguageClient, State } from "vscode-languageclient/node";
import { selector } from "./documents";
import { displayName, id } from "./names";

export interface ClientOptions {
  command: string;
  /** Never a workspace folder: Windows looks there for a command before it looks on PATH. */
  cwd: string;
  log: vscode.LogOutputChannel;
  /** Called when the client will not start the server again. */
  onGiveUp: (reason: string) => void;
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
          // A crash may show first as a failed write, at which the standard handler would stop for good.
          error: () => {
            this.serverProcess?.kill("SIGKILL");
            return { action: ErrorAction.Continue };
          },
          closed: async () => {
            const { action } = await standard.closed();
            if (action === CloseAction.DoNotRestart) {
              onGiveUp("The server keeps crashing.");
            }
            return { action, handled: true };
          },
        },
      },
    );
    const standard: ErrorHandler = this.createDefaultErrorHandler();
    this.onDidChangeState(({ newState }) => {
      if (newState === State.StartFailed) {
        onGiveUp("The server did not start.");
      }
    });
  }

  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
