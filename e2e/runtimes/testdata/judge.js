// Parses the programs on standard input.
const fs = require("fs");
const typescript = require("typescript");

function judge({ name, source }) {
    const [first] = typescript.createSourceFile(name, source, typescript.ScriptTarget.Latest).parseDiagnostics;
    return { syntax: first ? typescript.flattenDiagnosticMessageText(first.messageText, " ") : "" };
}

console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(judge)));
