package resource

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// Settled holds the bodies of which the rules had nothing to say, so that the next version of a file need not
// go through them again. It is immutable, and nil holds none.
type Settled map[bodyKey]*settledBody

// bodyKey tells one body from the others, in all the versions of a file that keep its statements.
type bodyKey struct {
	call, outermost *syntax.Node
	nth             int
}

type settledBody struct {
	standing
	sketch eval.Sketch
	// claims are the literals that the walk through the body took.
	claims []*syntax.Node
	names  []Name
}

// standing is what decides how a body is judged, besides its values.
type standing struct {
	pair                                                        index.Pair
	schema                                                      *index.Schema
	assurance                                                   index.Assurance
	status                                                      index.Status
	checked, untyped, parameters, patch, adopts, open, rendered bool
}

// walkedBody is a body that may settle.
type walkedBody struct {
	key    bodyKey
	root   *Part
	claims []*syntax.Node
	// repeats lists the resources in whose bodies some part of this one was walked first.
	repeats []*Resource
}

// settler passes over the bodies that were settled, and keeps track of the others.
type settler struct {
	before, kept Settled
	walked       []*walkedBody
	seen         map[bodyKey]int
	sketcher     eval.Sketcher
	names        map[*Resource][]Name
}

func newSettler(before Settled) *settler {
	return &settler{
		before: before, kept: make(Settled, len(before)), seen: make(map[bodyKey]int, len(before)),
		sketcher: eval.Sketcher{Describe: describeLabel}, names: map[*Resource][]Name{},
	}
}

func describeLabel(label any) any {
	if input, ok := label.(*target); ok && len(input.classes) > 0 {
		return [2]string{input.classes[0].Module, input.classes[0].Name}
	}
	return true
}

// walkUnlessSettled walks the body of a constructor.
func (f *finder) walkUnlessSettled(root *Part) {
	key := f.settler.keyOf(root.Resource.send)
	if before := f.settler.before[key]; before != nil && before.standing == standingOf(root) {
		if sketch, isPlain := f.settler.draw(root); isPlain && slices.Equal(sketch, before.sketch) {
			f.settler.kept[key] = before
			for _, node := range before.claims {
				f.claimed[node] = true
			}
			return
		}
	}
	f.body = &walkedBody{key: key, root: root}
	sites := len(f.Sites)
	f.walkRoot(root)
	if !slices.ContainsFunc(f.Sites[sites:], f.bearsOnOthers) {
		f.settler.walked = append(f.settler.walked, f.body)
	}
	f.body = &walkedBody{}
}

// bearsOnOthers reports whether a site in a body may share a name with another, or hang on what the project installs.
func (f *finder) bearsOnOthers(site Site) bool {
	reference, ok := site.(*Reference)
	if !ok || reference.Spec.Custom {
		return true
	}
	for _, slot := range []Slot{reference.APIVersion, reference.Kind, reference.Group} {
		if slot.Node != nil && !slot.InPlace() {
			return true
		}
	}
	if reference.Spec.Closed || reference.Spec.Purpose == index.PodFields {
		return false
	}
	pair, _ := PairOf(site)
	kind := f.Index.Lookup(pair)
	return kind == nil || !kind.BuiltIn()
}

// PointsAt notes a name in a resource's body. The verdict on it hangs on the rest of the program, also once the body is settled.
func (p *Program) PointsAt(from *Resource, name Name) {
	p.settler.names[from] = append(p.settler.names[from], name)
}

// SettledNames yields those of the bodies that were passed over.
func (p *Program) SettledNames(yield func(Name) bool) {
	for _, body := range p.settler.kept {
		for _, name := range body.names {
			if !yield(name) {
				return
			}
		}
	}
}

func (s *settler) keyOf(call *send) bodyKey {
	key := bodyKey{call: call.node}
	for at := call.stack; at != nil; at = at.Caller {
		key.outermost = at.Call
	}
	s.seen[key]++
	key.nth = s.seen[key]
	return key
}

func standingOf(root *Part) standing {
	kind := root.Kind
	return standing{
		pair: kind.Pair, schema: root.Schema, assurance: kind.Assurance(), status: kind.Declared,
		checked: root.SchemaApplies, untyped: root.Untyped, parameters: root.Parameters, patch: root.Resource.Patch, open: root.Fields.Open,
		adopts: root.Resource.surelyAdopts(), rendered: root.Resource.MayBeRendered(),
	}
}

func (s *settler) draw(root *Part) (eval.Sketch, bool) {
	r := root.Resource
	mayChange := root.Unsure || root.Fields.Unsure
	hasVariants := r.APIVersion.Conditional || r.Kind.Conditional
	if mayChange || hasVariants || differsByStack(root.Kind.Installed) {
		return nil, false
	}
	s.sketcher.DescribeSymbol = nil
	if r.send.takesStackValues() {
		s.sketcher.DescribeSymbol = r.send.run.describeInput
	}
	return s.sketcher.Draw(root.Fields.All, []eval.Field{{Value: r.send.name}})
}

// differsByStack reports whether another stack may have another release, at which a body is judged too.
func differsByStack(installed *index.Installed) bool {
	if installed == nil || installed.IsStated {
		return false
	}
	return installed.Stacks != nil || installed.IsDoubtful
}

// Settle lists the bodies that need no second look while they stay the same. Noted holds the resources that do.
func (p *Program) Settle(noted map[*Resource]bool) Settled {
	s, isQuiet := p.settler, map[*Resource]bool{}
	for _, body := range s.walked {
		r := body.root.Resource
		sharesNoted := slices.ContainsFunc(body.repeats, func(first *Resource) bool { return first != r && !isQuiet[first] })
		isQuiet[r] = !noted[r] && !sharesNoted
		if !isQuiet[r] {
			continue
		}
		if sketch, isPlain := s.draw(body.root); isPlain {
			s.kept[body.key] = &settledBody{standingOf(body.root), slices.Clone(sketch), body.claims, s.namesOf(body)}
		}
	}
	s.walked = nil
	return s.kept
}

// namesOf also has the names in the parts that a body shares with earlier ones.
func (s *settler) namesOf(body *walkedBody) []Name {
	r := body.root.Resource
	for _, first := range body.repeats {
		for _, name := range s.names[first] {
			if !slices.Contains(s.names[r], name) {
				s.names[r] = append(s.names[r], name)
			}
		}
	}
	return s.names[r]
}
