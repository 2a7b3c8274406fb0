import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../../bin/screenshots",
  reporter: "list",
  forbidOnly: process.env.CI !== undefined,
  workers: 1,
  // The TypeScript server takes its time over the SDK on a small machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1200, height: 720 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
      // Nothing here needs the network.
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
});
