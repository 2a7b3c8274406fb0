package resource

import (
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
)

// target is what a call out of the project calls.
type target struct {
	// classes lists the SDK's classes that it may be, and token is the type of a generated class.
	classes []Mention
	token   string
	// own is its path in Pulumi's own package, as "Output.all".
	own string
	// isInput marks an input class, and inFamily anything from one of Pulumi's packages.
	isInput, inFamily bool
	// parameters names the first positional ones of an input class.
	parameters []string
	// mayBeForeign means that another package may have the name too, as under wildcard imports.
	mayBeForeign bool
	// isProvider marks the class of the Kubernetes provider, and that of its arguments.
	isProvider bool
	// ofProvider is its last name, if it is in the package of another provider.
	ofProvider string
	// wrapper is nil unless it is a class that stands before one of the SDK's.
	wrapper *lang.Wrapper
}

// InputModule is the module of the SDK's input class that has made a value. It is empty for any other value.
func InputModule(value eval.View) string {
	if class, isMade := value.Only().Label().(*target); isMade && class.isInput && class.classes != nil {
		return class.classes[0].Module
	}
	return ""
}

func (r *recorder) targetOf(symbol *eval.Symbol) *target {
	if symbol == nil {
		return &target{}
	}
	if generated, ok := symbol.Label.(*target); ok {
		return generated
	}
	if r.targets[symbol] == nil {
		r.targets[symbol] = r.classify(symbol)
	}
	return r.targets[symbol]
}

func (r *recorder) classify(symbol *eval.Symbol) *target {
	paths := symbol.Paths()
	found := &target{classes: mentionsIn(r.sdk, paths)}
	for _, path := range paths {
		isGenerated := path[0] == eval.GeneratedPackage
		isPulumis := symbol.IsExternal() && strings.HasPrefix(path[0], r.sdk.Family)
		isOfSDK := isGenerated || found.classes != nil
		found.inFamily = found.inFamily || isGenerated || isPulumis
		found.mayBeForeign = found.mayBeForeign || !isGenerated && !isPulumis
		found.isInput = found.isInput || isOfSDK && isInputClass(path[len(path)-1])
		if isOfSDK && found.parameters == nil {
			found.parameters = r.sdk.InputParameters[path[len(path)-1]]
		}
		found.isProvider = found.isProvider || path[0] == r.sdk.Kubernetes && strings.HasPrefix(path[len(path)-1], "Provider")
		if found.inFamily && isOfProvider(r.sdk.Family, path) {
			found.ofProvider = nameOrClass(path)
		}
		if isPulumis && found.wrapper == nil {
			found.wrapper = r.sdk.Wrappers[strings.Join(path, "/")]
		}
		if path[0] == r.sdk.Pulumi && found.own == "" {
			found.own = strings.Join(path[1:], ".")
		}
	}
	if root, _ := symbol.Root(); root.Maker != nil || root.Label != nil {
		_, isResource := root.Label.(*made)
		_, isGenerated := root.Label.(*target)
		found.inFamily = isResource || isGenerated || r.targetOf(root.Maker).inFamily
	}
	return found
}

func (t *target) isResource() bool { return !t.isInput && (t.classes != nil || t.token != "") }

// nameOrClass is the last name of a path, or the class whose method looks up a resource.
func nameOrClass(path []string) string {
	if last := len(path) - 1; last > 0 && path[last] == readMethod {
		return path[last-1]
	}
	return path[len(path)-1]
}

// ClassPath is where the SDK has a variant of a kind's class: apps.v1.DeploymentPatch.
func ClassPath(kind *index.Kind, variant string) string {
	return strings.TrimPrefix(strings.ReplaceAll(kind.Module, "/", ".")+"."+kind.Kind+variant, ".")
}
