package typescript

import "pulumi-k8s-ls/internal/lang"

var semantics = lang.Semantics{
	Constructor: "constructor", KeysAreMembers: true, ExplicitExports: true, LateDefaults: true, SumsConvert: true,
	HasUndefined: true, Arguments: "arguments", Prototype: "prototype", True: "true", False: "false",
	Then: "then", ImportsJSON: true, ErasesImports: isTypeScript,
	Inherited: []string{"constructor", "toString", "valueOf", "hasOwnProperty", "__proto__"},
	TextTags:  []string{"String", "dedent", "ts-dedent", "dedent-js", "outdent", "common-tags", "endent"},
	Functions: withModules(map[string]lang.Operation{
		"Object.assign": lang.Merge, "Object.keys": lang.Keys, "Object.values": lang.Values, "Object.entries": lang.Pairs,
		"Object.fromEntries": lang.MakeObject, "Object.freeze": lang.Same, "Object.defineProperty": lang.DefineMember,
		"structuredClone": lang.DeepCopy, "Array.from": lang.MakeList, "Set": lang.Shuffled,
		"Promise.resolve": lang.Same, "Promise.all": lang.Same, "String": lang.ToText, "Boolean": lang.ToBool,
		"JSON.stringify": lang.Serialize, "Array.isArray": lang.IsList,
		"Number": lang.ToNumber, "parseInt": lang.ToNumber, "Number.parseInt": lang.ToNumber,
		"parseFloat": lang.Look, "isNaN": lang.Look, "isFinite": lang.Look,
		"Number.isInteger": lang.Look, "Number.isNaN": lang.Look, "Number.isFinite": lang.Look,
		"console.log": lang.Look, "console.info": lang.Look, "console.warn": lang.Look, "console.error": lang.Look,
		"console.debug": lang.Look, "console.dir": lang.Look, "console.table": lang.Look, "Object.hasOwn": lang.Look,
		"Map": lang.MakeMap, "WeakMap": lang.MakeCollection,
		"Error": lang.Look, "JSON.parse": lang.ParseData, "process.cwd": lang.WorkingFolder, "process.env": lang.Environment,
		"URL": lang.ResolveURL, "require.resolve": lang.ResolveOwn,
	}),
	PathMembers: map[string]lang.Operation{"pathname": lang.Same},
	OwnPaths: map[string]bool{
		"__dirname": true, "import.meta.dirname": true, "__filename": false, "import.meta.filename": false, "import.meta.url": false,
	},
	FunctionMethods: map[string]lang.Operation{"call": lang.CallOn, "bind": lang.BindTo},
	ObjectMethods:   map[string]lang.Operation{"hasOwnProperty": lang.Look},
	ListMethods: map[string]lang.Operation{
		"push": lang.Append, "unshift": lang.Prepend, "pop": lang.TakeLast, "shift": lang.TakeFirst, "concat": lang.Concat,
		"slice": lang.Slice, "toSorted": lang.Sorted, "toReversed": lang.Shuffled,
		"sort": lang.SortedInPlace, "reverse": lang.Reordered, "at": lang.ItemAt, "flat": lang.Flatten, "reduce": lang.Reduce,
		"map": lang.Map, "flatMap": lang.FlatMap, "filter": lang.Filter, "find": lang.Find,
		"forEach": lang.Visit, "some": lang.Some, "every": lang.Every, "findIndex": lang.FindIndex,
		"includes": lang.Includes, "has": lang.Includes, "indexOf": lang.IndexOf, "join": lang.JoinWith, "entries": lang.Enumerate,
	},
	MapMethods: map[string]lang.Operation{
		"get": lang.MapGet, "has": lang.MapHas, "set": lang.MapSet, "keys": lang.MapKeys, "values": lang.MapValues,
		"delete": lang.MapDelete, "clear": lang.MapClear, "entries": lang.MapPairs, "forEach": lang.MapVisit,
	},
	TextMethods: map[string]lang.Operation{
		"toUpperCase": lang.Upper, "toLowerCase": lang.Lower, "trim": lang.Trim, "trimStart": lang.Tidy, "trimEnd": lang.Tidy,
		"split": lang.Split, "replace": lang.ReplaceFirst, "replaceAll": lang.ReplaceAll, "includes": lang.Includes,
		"startsWith": lang.StartsWith, "endsWith": lang.EndsWith, "toString": lang.ToText, "slice": lang.Slice,
	},
}

var moduleFunctions = map[string]map[string]lang.Operation{
	"path": {
		"join": lang.JoinPath, "resolve": lang.ResolvePath, "normalize": lang.JoinPath, "dirname": lang.ParentPath, "extname": lang.Extension,
		"basename": lang.Look, "parse": lang.Look, "posix.join": lang.JoinPath,
	},
	"url":         {"fileURLToPath": lang.Same, "URL": lang.ResolveURL},
	"fs":          {"readFileSync": lang.ReadFile, "promises.readFile": lang.ReadFile, "readdirSync": lang.ListNames, "promises.readdir": lang.ListNames, "globSync": lang.Glob},
	"fs/promises": {"readFile": lang.ReadFile, "readdir": lang.ListNames},
	"fs-extra":    {"readFileSync": lang.ReadFile, "readFile": lang.ReadFile, "readdirSync": lang.ListNames},
	"glob":        {"sync": lang.Glob, "globSync": lang.Glob, "glob.sync": lang.Glob},
	"js-yaml":     {"load": lang.ParseData, "loadAll": lang.ParseData, "dump": lang.Serialize},
	"yaml":        {"parse": lang.ParseData, "stringify": lang.Serialize},

	"lodash":       {"cloneDeep": lang.DeepCopy, "merge": lang.Blend, "assign": lang.Merge},
	"deepmerge-ts": {"deepmerge": lang.Blend},
	"ts-deepmerge": {"merge": lang.Blend},
}

// blenders are the modules that are such a function themselves.
var blenders = []string{"deepmerge", "lodash.merge"}

// withModules adds the functions of modules, in each way that one can be imported.
func withModules(functions map[string]lang.Operation) map[string]lang.Operation {
	for module, members := range moduleFunctions {
		for name, operation := range members {
			for _, owner := range []string{module, module + ".default", "node:" + module, "node:" + module + ".default"} {
				functions[owner+"."+name] = operation
			}
		}
	}
	for _, module := range blenders {
		functions[module], functions[module+".default"] = lang.Blend, lang.Blend
	}
	return functions
}
