// Deploys a TypeScript program or one resource of it, and prints the stack's state. An inline program needs no language host.
const fs = require("fs");
const typescript = require("typescript");
const { LocalWorkspace } = require("@pulumi/pulumi/automation");

async function main(path, only) {
    const { outputText } = typescript.transpileModule(fs.readFileSync(path, "utf8"), {
        compilerOptions: { module: "commonjs", target: "es2020" },
    });
    const program = async () => new Function("require", "exports", outputText)(require, {});
    const stack = await LocalWorkspace.createOrSelectStack({ projectName: "replay", stackName: "replay", program });
    await stack.up({ target: only ? [`**::${only}`] : undefined }).catch((error) => {
        console.error(error.message);
        process.exitCode = 1;
    });
    console.log(JSON.stringify(await stack.exportStack()));
}

main(process.argv[2], process.argv[3]);
