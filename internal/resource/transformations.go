package resource

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lazy"
	"pulumi-k8s-ls/internal/spelling"
)

// transformer is a function that Pulumi hands a resource to before it is sent.
type transformer struct {
	// unseen marks one whose code is out of sight.
	unseen bool
	// sparesBody marks one that is seen to leave a Kubernetes resource's body as it is.
	sparesBody bool
	// sparesSpec marks one that is seen to touch nothing of a body but its names and its metadata.
	sparesSpec bool
	// takesManifests marks one that a loader gives each object itself.
	takesManifests bool
	run            watchedRun
	// reached holds the answers of mayReach.
	reached lazy.Map[identity, bool]
	changes []change
	// options lists the options that it sets, folded.
	options []string
	// texts holds what it searches for in the type or the apiVersion, whole and word by word.
	texts []string
}

// change is a field that a transformer is seen to set or remove.
type change struct {
	path []string
	// only holds the names that an object must have for that, as far as they are tested.
	only index.Pair
}

// The labels of what a transformer is given: the object, or an argument that holds it, and then the options.
type (
	givenObject  struct{ *transformer }
	givenOptions struct{ *transformer }
)

// transformed labels what a transformer returns.
type transformed struct{}

// transformersIn lists the transformations in some options, with those of the parent that they name.
func (r *recorder) transformersIn(m *eval.Machine, options []eval.Field) []*transformer {
	var found []*transformer
	for _, field := range options {
		switch field.Key {
		case "transformations", "transforms":
			found = append(found, r.watchAll(m, field.Value)...)
		case "parent":
			for arm := range field.Value.Arms() {
				inherited := r.legacyOf(m, arm).inherited
				found = append(found, inherited[:min(len(inherited), maxOptionParts)]...)
			}
		}
	}
	return found
}

func (r *recorder) watchAll(m *eval.Machine, list eval.View) []*transformer {
	functions, whole := elementsOf(list)
	var found []*transformer
	for _, function := range functions {
		found = append(found, r.watch(m, function))
	}
	if !whole {
		found = append(found, &transformer{unseen: true})
	}
	return found
}

// watch runs a transformation once, on an object that is not known.
func (r *recorder) watch(m *eval.Machine, function eval.View) *transformer {
	if function.Kind() != eval.Function {
		return &transformer{unseen: true}
	}
	t := r.watched[function.Identity()]
	if t == nil {
		t = &transformer{}
		r.watched[function.Identity()] = t
		results, arguments := m.Watch(function, givenObject{t}, givenOptions{t})
		given := arguments[0]
		t.sparesBody = results.Exists() && keepsTo(given, besideProperties, otherProviders)
		t.sparesSpec = results.Exists() && keepsTo(given, slices.Concat(besideProperties, besideSpec), besideSpec)
		if results.Exists() {
			t.run = watchedRun{given: given, props: given.Member("props"), opts: given.Member("opts"), second: arguments[1]}
		}
		for result := range results.Arms() {
			t.readResult(result)
			if !returnsSameBody(result, given) {
				t.sparesBody = t.sparesBody && returnsTaggedCopy(result, given)
				t.run.otherBodies = append(t.run.otherBodies, result)
			}
		}
	}
	return t
}

// typeMembers are the members of a transformation's argument that hold Pulumi's type, in either language.
var typeMembers = []string{"type", "type_"}

func isNameKey(key string) bool {
	return key == "kind" || key == "apiVersion" || slices.Contains(typeMembers, key)
}

// A transformation may use these beside the properties, and these among them, which only other providers' resources have.
var (
	besideProperties = slices.Concat(typeMembers, []string{"name", "custom", "opts", "props"})
	otherProviders   = []string{"tags", "tagsAll", "tags_all"}
)

// besideSpec are the fields of a body that no version changes, with those of other providers.
var besideSpec = slices.Concat([]string{"apiVersion", "api_version", "kind", "metadata"}, otherProviders)

// keepsTo reports whether a transformation touches only some keys of its argument, and some of the properties in that.
func keepsTo(given *eval.Symbol, ownKeys, properties []string) bool {
	if !touchesOnly(given, ownKeys) {
		return false
	}
	keys, _ := given.Touched()
	return !slices.Contains(keys, "props") || touchesOnly(given.Member("props"), properties)
}

func touchesOnly(symbol *eval.Symbol, allowed []string) bool {
	if symbol == nil {
		return false
	}
	keys, areAll := symbol.Touched()
	return areAll && !slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(allowed, key) })
}

// returnsSameBody reports whether a result is none, or has the very properties that were given.
func returnsSameBody(result eval.View, given *eval.Symbol) bool {
	if result.Kind() == eval.Null || result.Symbol() == given {
		return true
	}
	properties, original := propertiesIn(result), given.Member("props")
	return original != nil && properties.Symbol() == original && !properties.Conditional()
}

// returnsTaggedCopy reports whether a result has a copy of the given properties, with at most those of other providers added.
func returnsTaggedCopy(result eval.View, given *eval.Symbol) bool {
	properties, original := propertiesIn(result), given.Member("props")
	isOwn := func(field eval.Field) bool { return !slices.Contains(otherProviders, field.Key) }
	copied := properties.Unnamed()
	isCopy := original != nil && len(copied) == 1 && copied[0].Symbol() == original
	return isCopy && !slices.ContainsFunc(properties.Fields().All, isOwn)
}

// propertiesIn is absent unless all of a result is in sight.
func propertiesIn(result eval.View) eval.View {
	if result.Fields().Open || result.Escaped() {
		return eval.View{}
	}
	return result.Fields().Get("props").Value.Only()
}

// readResult notes what a transformation that returns a new resource has put into it.
func (t *transformer) readResult(result eval.View) {
	for _, field := range result.Fields().All {
		switch field.Key {
		case "props":
			t.readProperties(field.Value, nil)
		case "opts":
			options, _ := optionFields(field.Value)
			for _, option := range options {
				t.options = append(t.options, spelling.Fold(option.Key))
			}
		}
	}
}

func (t *transformer) readProperties(value eval.View, path []string) {
	const maxDepth = 6
	fields := value.Fields()
	extendsOld := len(path) == 0 || fields.Object != nil && fields.Open
	if !extendsOld || len(path) > maxDepth {
		t.changes = append(t.changes, change{path: path})
		return
	}
	for _, field := range fields.All {
		t.readProperties(field.Value, append(slices.Clip(path), field.Key))
	}
}

func (t *transformer) readStores(stores []eval.Access, tests []nameAccess) {
	for _, store := range stores {
		root, keys := store.Subject.Root()
		switch {
		case root.Label == givenOptions{t}, root.Label == givenObject{t} && keys[0] == "opts":
			t.options = append(t.options, spelling.Fold(keys[len(keys)-1]))
		case root.Label == givenObject{t}:
			t.changes = append(t.changes, change{fieldPath(keys), namesRequired(store, tests)})
		}
	}
}

// patternWord takes the parts of a regular expression that stand for themselves.
var patternWord = regexp.MustCompile(`\w{2,}`)

func (t *transformer) readProbes(probes []eval.Probe) {
	for _, probe := range probes {
		root, _ := probe.Subject.Root()
		holdsVersion := probe.Subject.Key == "apiVersion" || slices.Contains(typeMembers, probe.Subject.Key)
		if root.Label == (givenObject{t}) && holdsVersion {
			t.texts = append(append(t.texts, probe.Text), patternWord.FindAllString(probe.Text, -1)...)
		}
	}
}

// fieldPath is the fields among the keys that lead from a transformation's argument.
func fieldPath(keys []string) []string {
	if len(keys) > 0 && keys[0] == "props" {
		keys = keys[1:]
	}
	return slices.DeleteFunc(keys, isPosition)
}

// isPosition holds for the empty key too, which stands for any item.
func isPosition(key string) bool { return strings.Trim(key, "0123456789") == "" }

func namesRequired(store eval.Access, tests []nameAccess) (only index.Pair) {
	object, _ := store.Subject.Root()
	for _, test := range tests[:min(len(tests), maxAccesses)] {
		name, known := test.Value.Text()
		switch {
		case !known || test.object != object || !store.Follows(test.Access):
		case test.isKind:
			only.Kind = name
		default:
			only.APIVersion = name
		}
	}
	return only
}

// replaces reports whether it may set a field in an object with some names, of which an empty one may be any.
func (t *transformer) replaces(names index.Pair, keys []string) bool {
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	return slices.ContainsFunc(t.changes, func(c change) bool {
		if differ(c.only.Kind, names.Kind) || differ(c.only.APIVersion, names.APIVersion) {
			return false
		}
		return len(c.path) > 0 && len(c.path) <= len(keys) && slices.EqualFunc(c.path, keys[:len(c.path)], spelling.SameLetters)
	})
}

// mayChangeBody holds for an empty function too, since its author has more in mind for it.
func (t *transformer) mayChangeBody() bool {
	isEmpty := t.options == nil && t.changes == nil
	return !t.sparesBody || isEmpty
}

func (t *transformer) mayAskForReplacement() bool {
	return t.unseen || slices.Contains(t.options, "replaceonchanges")
}
