// Runs each folder's program in several worlds against a recording SDK, and prints what each run sent.
const crypto = require("crypto");
const fs = require("fs");
const path = require("path");
const typescript = require("typescript");

class Output {
    constructor(value) {
        this.value = plain(value);
    }
    apply(callback) {
        return new Output(callback(this.value));
    }
}

function plain(value) {
    if (value instanceof Output) return value.value;
    if (Array.isArray(value)) return value.map(plain);
    return typeof value === "object" ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner)])) : value;
}

// Code that the evaluator cannot see. What takes a name gives the same answer each time.
function outside(world) {
    const pick = (name, ...answers) => answers[crypto.createHash("md5").update(`${world} ${name}`).digest()[0] % answers.length];
    let throws = 0;
    const dice = (...answers) => pick(`dice ${throws++}`, ...answers);
    return {
        flag: name => pick(`flag ${name}`, false, true),
        text: name => pick(`text ${name}`, "", "x", "a", "other"),
        items: name => pick(`items ${name}`, [], ["x"], ["a", "b", "y"]),
        table: name => pick(`table ${name}`, {}, { a: "x" }, { b: "y", z: "" }),
        again: () => throws < 40 && dice(false, true, true),
        call: callback => dice([], [1], [1, 2]).forEach(callback),
        output: () => new Output("later"),
        change(value) {
            if (Array.isArray(value.in)) value.in[0].unshift("changed");
            else if (dice(false, true, true)) delete Object.assign(value, { b: "changed" }).a;
        },
        fail(name) {
            if (pick(`fail ${name}`, false, true)) throw new Error(name);
        },
    };
}

const compiled = new Map();

function compile(file) {
    if (!compiled.has(file)) {
        const options = { compilerOptions: { module: "commonjs", target: "es2022", useDefineForClassFields: false } };
        const { outputText } = typescript.transpileModule(fs.readFileSync(file, "utf8"), options);
        compiled.set(file, new Function("require", "module", "exports", outputText));
    }
    return compiled.get(file);
}

function run(folder, world) {
    const sent = [];
    const output = value => new Output(value);
    const interpolate = (pieces, ...values) => output(String.raw({ raw: pieces }, ...values.map(plain)));
    function CustomResource(_name, { kind, spec }) {
        sent.push({ kind, spec: plain(spec) });
    }
    const modules = {
        "outside": outside(world),
        "@pulumi/pulumi": { output, all: output, interpolate },
        "@pulumi/kubernetes": { apiextensions: { CustomResource } },
    };
    function load(from, specifier) {
        if (modules[specifier]) return modules[specifier];
        const base = specifier.startsWith("@") ? path.join(folder, specifier.slice(1)) : path.join(from, specifier.replace(/\.js$/, ""));
        const file = [".ts", ".js", "/index.ts"].map(ending => base + ending).find(fs.existsSync);
        if (!modules[file]) {
            const loaded = { exports: {} };
            compile(file)(inner => load(path.dirname(file), inner), loaded, loaded.exports);
            modules[file] = loaded.exports;
        }
        return modules[file];
    }
    load(folder, "./index");
    return sent;
}

const [worlds, ...folders] = process.argv.slice(2);
const all = folders.map(folder => Array.from({ length: Number(worlds) }, (_, world) => run(folder, world)).flat());
process.stdout.write(JSON.stringify(all));
