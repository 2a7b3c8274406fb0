#!/usr/bin/env node
// @ts-check
// Runs the binary from the package for this platform, which npm has chosen among the optional dependencies.
"use strict";

const { spawn } = require("node:child_process");

/** @returns {string} */
function findBinary() {
  const platform = `pulumi-k8s-ls-${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${platform}/pulumi-k8s-ls${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    console.error(`pulumi-k8s-ls: the package ${platform} is missing; install it, or install without --omit=optional`);
    process.exit(2);
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => {
  console.error(`pulumi-k8s-ls: ${error.message}`);
  process.exit(2);
});
child.on("exit", (status) => process.exit(status ?? 2));
