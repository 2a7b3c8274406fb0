package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// recorder is the evaluator's host.
type recorder struct {
	*Recording
	sdk     *lang.SDK
	targets map[*eval.Symbol]*target
	watched map[any]*transformer
	// parents holds what other packages have made, with options that its children may inherit.
	parents map[*eval.Symbol]*otherParent
	// ofStack holds the transformations that every later resource goes through.
	ofStack []*transformer
	// clusters is by provider.
	clusters map[*eval.Symbol]cluster
}

func (r *recorder) Call(m *eval.Machine, call *eval.Call) (eval.Value, bool) {
	result, taken := r.call(m, call)
	if symbol := result.Symbol(); taken && symbol != nil && symbol.Label == nil {
		r.noteMayBeParent(m, call, symbol)
	}
	return result, taken
}

func (r *recorder) call(m *eval.Machine, call *eval.Call) (eval.Value, bool) {
	callee := r.targetOf(call.Callee.Symbol())
	if slices.Contains(lookupMethods, call.Method) && r.noteLookup(m, call).certain {
		return m.Box(m.Consult(call), call.Node), true
	}
	if result, taken := r.method(m, call); taken {
		return result, true
	}
	if result, taken := r.settingOrOutput(m, call); taken {
		return result, true
	}
	if result, taken := r.readSetting(m, call); taken {
		return r.asRead(m, call, result), true
	}
	if r.isGetter(call) || r.isOfConfig(call, "require") {
		return r.asRead(m, call, consultByKey(m, call)), true
	}
	switch owner := r.targetOf(call.Receiver.Symbol()); {
	case callee.isInput:
		return r.input(m, call, callee), true
	case callee.isResource():
		return r.record(m, call, callee, false), true
	case owner.isResource() && call.Method == readMethod:
		return r.record(m, call, owner, true), true
	case callee.own != "" && callee.own != setter:
		return r.pulumiCall(m, call, callee.own), true
	case callee.ofProvider != "":
		return providerCall(m, call, callee.ofProvider), true
	case callee.wrapper != nil && r.root.Holds(call.Node) && !hasTransformations(call.Arg(callee.wrapper.Position+1)):
		r.literals = append(r.literals, literal{call.Node, m.View(call.Arg(callee.wrapper.Position)), callee.wrapper})
		return m.Consult(call), true
	case callee.isProvider && asksForRendering(m, call):
		m.Consult(call)
		return r.result(m, call, &made{renders: true}), true
	case callee.isProvider && !callee.mayBeForeign:
		return r.provider(m, call), true
	case callee.inFamily && callee.own != setter && !callee.mayBeForeign:
		return m.Consult(call), true
	}
	return eval.Value{}, false
}

// setter is the one function of Pulumi's that changes what it is given.
const setter = "set"

// readMethod is the method of a class that looks up a resource which exists.
const readMethod = "get"

// method handles the methods that are Pulumi's whatever they are called on, since that is often not known.
func (r *recorder) method(m *eval.Machine, call *eval.Call) (eval.Value, bool) {
	switch {
	case r.isApply(m, call):
		return m.Apply(call.Args[0], call.Receiver, call.Node), true
	case call.Method == "merge" && len(call.Args) == 1 && isOptions(m.View(call.Args[0])):
		return mergeOptions(m, call, call.Receiver, call.Args[0]), true
	}
	return eval.Value{}, false
}

var lookupMethods = []string{"get_resource", "getResource", "getResourceProperty", "getCustomResource"}

func (r *recorder) noteLookup(m *eval.Machine, call *eval.Call) lookup {
	given := bind(m, call, []string{"group_version_kind"}).named("group_version_kind")
	collection, _ := labelOf(m.View(call.Receiver)).(*made)
	r.lookups = append(r.lookups, lookup{given.Value, collection != nil && collection.isCollection})
	return r.lookups[len(r.lookups)-1]
}

func labelOf(value eval.View) any {
	if symbol := value.Symbol(); symbol != nil {
		return symbol.Label
	}
	return value.Label()
}

func (r *recorder) input(m *eval.Machine, call *eval.Call, class *target) eval.Value {
	value := m.Record(call, class, class.parameters...)
	if r.root.Holds(call.Node) {
		r.literals = append(r.literals, literal{node: call.Node, value: m.Finally(value)})
	}
	return value
}

// made is the label of a resource that the program has made.
type made struct {
	call *syntax.Node
	// classes is nil for a component.
	classes []Mention
	legacy
	isCollection bool
	// renders means that it is a provider that may write files, or hands one to its children.
	renders bool
}

func (r *recorder) madeWith(m *eval.Machine, options eval.View) *made {
	fields, _ := optionFields(options)
	return &made{legacy: r.legacyIn(m, fields), renders: leadsToRendering(fields)}
}

func (r *recorder) record(m *eval.Machine, call *eval.Call, class *target, read bool) eval.Value {
	s := &send{run: r.Recording, node: call.Node, stack: call.Stack, target: class, read: read, isImportedOnCondition: m.IsImportedOnCondition()}
	var named Mention
	if len(class.classes) > 0 {
		named = class.classes[0]
	}
	s.callee = m.View(call.Callee).At()
	if read {
		s.callee = m.View(call.Receiver).At()
		named.Name = readMethod
	}
	s.arguments = bind(m, call, r.sdk.Parameters(named.Module, named.Name))
	label := r.madeWith(m, s.options)
	label.classes, label.isCollection = class.classes, named.isCollection()
	s.result = label
	s.transformers = slices.Concat(r.ofStack, label.inherited)
	s.isItselfTransformed = s.isTransformed()
	if label.isCollection {
		for _, field := range withoutConfig(s.body()).All {
			if field.Key == "transformations" {
				for _, t := range r.watchAll(m, field.Value) {
					t.takesManifests = true
					s.transformers = append(s.transformers, t)
				}
			}
		}
	}
	if isUnchecked := named.isComponent() && !named.isGroup(); isUnchecked {
		for _, input := range call.Inputs() {
			m.Look(input)
		}
	}
	r.sends = append(r.sends, s)
	result := r.result(m, call, label)
	result.Symbol().ComesLater = isOutputProperty
	return result
}

func (r *recorder) result(m *eval.Machine, call *eval.Call, label *made) eval.Value {
	label.call = call.Node
	m.Mark(call.Instance, label)
	value := m.Fresh(call.Node)
	value.Symbol().Label = label
	return value
}

func (r *recorder) Class(m *eval.Machine, source *lang.Source, class *syntax.Node) (eval.Value, bool) {
	generated := &target{inFamily: true, isInput: isInputClass(class.Text)}
	if token := tokenOfClass(source.File, class); strings.HasPrefix(token, index.TokenPrefix) {
		generated.token = token
	}
	value := m.Fresh(class)
	value.Symbol().Label = generated
	return value, true
}

func (r *recorder) Made(m *eval.Machine, value eval.Value, node *syntax.Node) {
	switch {
	case hasTransformations(value):
		for _, field := range m.View(value).Fields().All {
			if field.Key == "transformations" || field.Key == "transforms" {
				r.watchAll(m, field.Value)
			}
		}
	case r.mayNameKind(value, node):
		r.literals = append(r.literals, literal{node: node, value: m.Finally(value)})
	}
}

func hasTransformations(options eval.Value) bool {
	return options.HasKey("transformations") || options.HasKey("transforms")
}

func (r *recorder) mayNameKind(value eval.Value, node *syntax.Node) bool {
	mayHaveTypeOfSDK := node.Kind == syntax.Assign && r.importsSDK
	if mayHaveTypeOfSDK || mayBeManifest(value, node) {
		return true
	}
	return node.Kind != syntax.Object && mayBeYAML(node)
}

var mindedKeys = []string{"transformations", "transforms", "apiVersion", "api_version"}

func (r *recorder) Minds(node *syntax.Node) bool {
	if node.Is(syntax.Entry) {
		return slices.Contains(mindedKeys, node.Text)
	}
	return node.Is(syntax.String) && mayBeYAML(node)
}

func (r *recorder) OnlyReads(callee *eval.Symbol) bool {
	class := r.targetOf(callee)
	return class.isResource() && !slices.ContainsFunc(class.classes, Mention.isComponent)
}

// serviceTypes are the members of the SDK's only enumeration, which Python spells in capitals.
var serviceTypes = []string{"ClusterIP", "ExternalName", "LoadBalancer", "NodePort"}

func (r *recorder) Constant(owner *eval.Symbol, member string) (string, bool) {
	if owner.Key != "ServiceSpecType" || !owner.IsExternal() || !r.targetOf(owner).inFamily {
		return "", false
	}
	i := slices.IndexFunc(serviceTypes, func(name string) bool { return spelling.SameLetters(name, member) })
	if i < 0 {
		return "", false
	}
	return serviceTypes[i], true
}
