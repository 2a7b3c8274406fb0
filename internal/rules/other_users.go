package rules

import (
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file keeps a fix from harming the other users of the text that it changes, as the other callers of a helper are.

// objection is a rule and a place. A place has one finding, however many objects the rule objects to there.
type objection struct {
	rule *Rule
	at   syntax.Place
}

func (p *pass) noteObjection(at place) {
	p.noted[at.resource] = true
	key := objection{p.rule, at.node.Place()}
	p.objections[key] = append(p.objections[key], at)
}

func (p *pass) objectionsAt(rule *Rule, node *syntax.Node) []place {
	return p.objections[objection{rule, node.Place()}]
}

// bystanders are the objects that are built from the place of a finding, and that have no such finding.
type bystanders int

const (
	noBystanders bystanders = iota
	// doubtfulBystanders may need the text as it is, and soundBystanders do.
	doubtfulBystanders
	soundBystanders
)

func (p *pass) bystandersOf(rule *Rule, node *syntax.Node) (found bystanders) {
	users := p.UsersOf(node.Place())
	if len(users) < 2 {
		return noBystanders
	}
	isFaulty := p.faultyAmong(users, p.objectionsAt(rule, node))
	for _, user := range users {
		switch {
		case len(isFaulty) == 0 || isFaulty[user]:
		case p.isJudged(user):
			return soundBystanders
		default:
			found = doubtfulBystanders
		}
	}
	return found
}

// faultyAmong holds the users that some objections are about. A constant is judged once for each kind, which counts for all of that kind that have it.
func (p *pass) faultyAmong(users []*resource.User, objections []place) map[*resource.User]bool {
	isNamed := map[*resource.Resource]bool{}
	var scopes []eval.View
	for _, at := range objections {
		isNamed[at.resource] = true
		if at.scope != nil && at.scope.Value.Exists() {
			scopes = append(scopes, at.scope.Value)
		}
	}
	isFaulty, faultyKinds := map[*resource.User]bool{}, map[*index.Kind]bool{}
	for _, user := range users {
		if isNamed[user.Resource] {
			isFaulty[user], faultyKinds[user.Kind] = true, true
		}
	}
	for _, user := range p.UsersOfObjects(scopes) {
		if faultyKinds[user.Kind] {
			isFaulty[user] = true
		}
	}
	return isFaulty
}

// isJudged reports whether a mistake in a user's body would surely have a finding.
func (p *pass) isJudged(user *resource.User) bool {
	if user.Kind == nil || user.Loose || user.Transformed() || user.IsLost() {
		return false
	}
	return user.Kind.Origin == index.FromChart || user.Kind.Certain() && p.isServed(user.Kind)
}

// usage is a place, as the value of one field.
type usage struct {
	node *syntax.Node
	key  string
}

// countUsages gives, for each place, the most values of one field that come from it and are judged. One resource may have several.
func (p *pass) countUsages() map[*syntax.Node]int {
	counts, most := map[usage]int{}, map[*syntax.Node]int{}
	for _, part := range p.AllParts() {
		if part.NeedsEvidence() || part.IsReplaced() || !p.isServed(part.Kind) {
			continue
		}
		key := usage{part.Value.At(), part.Key}
		if owner := part.Parent; owner.IsMap() {
			key.key = owner.Key // the entries of a map are values of one field
		}
		counts[key]++
		most[key.node] = max(most[key.node], counts[key])
	}
	return most
}

// rewriteFor is Rewrite for a finding of a rule. There is no edit if the text is right in another place, if code looks
// a member up by it, or if Pulumi has another resource's name from it, since with a new name it deletes the object.
func (p *pass) rewriteFor(rule *Rule, slot resource.Slot, value string) []text.Edit {
	faulty := p.objectionsAt(rule, slot.Node)
	if isRightElsewhere := faulty != nil && p.usages()[slot.Node] > len(faulty); isRightElsewhere {
		return nil
	}
	var refused []*resource.Resource
	for _, at := range faulty {
		if isFoundByPatch(at) {
			return nil
		}
		if rule.Severity == Error {
			refused = append(refused, at.resource)
		}
	}
	if slot.Node != nil && (p.NamesOthers(slot.Node, refused) || p.FindsMemberBy(slot.Node)) {
		return nil
	}
	return p.Rewrite(slot, value)
}

// isFoundByPatch tells the name or the namespace of an object that a kustomization patches, which may then not find it.
func isFoundByPatch(at place) bool {
	if at.part == nil || at.resource == nil || !at.resource.IsPatched {
		return false
	}
	keys := at.part.Keys()
	return slices.Equal(keys, []string{"metadata", "name"}) || slices.Equal(keys, []string{"metadata", "namespace"})
}

// indexMapEntries gives, for each place, the fields that are maps and have an entry from it.
func (p *pass) indexMapEntries() map[*syntax.Node][]string {
	holders := map[*syntax.Node][]string{}
	for _, part := range p.AllParts() {
		owner, at := part.Parent, part.Value.At()
		if owner.IsMap() && !slices.Contains(holders[at], owner.Key) {
			holders[at] = append(holders[at], owner.Key)
		}
	}
	return holders
}

// otherMapWith names a map, such as the annotations, that has the text at a place too, and in which a rule finds no fault with it.
func (p *pass) otherMapWith(rule *Rule, node *syntax.Node) string {
	faulty := p.objectionsAt(rule, node)
	if faulty == nil {
		return ""
	}
	for _, holder := range p.mapEntries()[node] {
		isThere := func(at place) bool { return at.part == nil || slices.Contains(at.part.Keys(), holder) }
		if !slices.ContainsFunc(faulty, isThere) {
			return holder
		}
	}
	return ""
}

// withReaders adds to a finding's risk that other code gets a value's new text too.
func (p *pass) withReaders(assessed risk, finding *Finding, slot resource.Slot) risk {
	if p.Observed(slot.Value, finding.resource) || p.MayBeReadUnseen(slot.Value, finding.resource) {
		assessed.warn("other code may use the same text, so it may stop, or have Pulumi replace something")
	} else if holder := p.otherMapWith(finding.rule, slot.Node); holder != "" {
		assessed.warn("the same text is in " + holder + ", which changes too")
	}
	if !finding.resource.HasInItsCall(slot.Value) && p.IsDeclared(slot.Value) {
		assessed.warn("a type of your own may spell out the old value")
	}
	if p.IsReadAtRunTime(slot) {
		assessed.warn(resource.HidesOthers)
	}
	return assessed
}

// mayReplaceKey is false for a key that code looks up or names a resource after, and where one of the objects that have it has the new key too.
func (p *pass) mayReplaceKey(rule *Rule, written *syntax.Node, key string) bool {
	hasKey := func(at place) bool {
		owner := at.part
		if owner != nil && owner.KeyNode == written {
			owner = owner.Parent
		}
		return owner != nil && owner.HasField(key)
	}
	isReadByTransformation := func(at place) bool {
		return at.resource != nil && at.resource.Transformed() && p.ReadsKey(written.Text)
	}
	isUsed := written == nil || p.LooksUp(written) || p.NamesOthers(written, nil)
	objections := p.objectionsAt(rule, written)
	isUsed = isUsed || slices.ContainsFunc(objections, func(at place) bool { return p.isTiedToCode(written, key, at.resource) })
	return !isUsed && !slices.ContainsFunc(objections, hasKey) && !slices.ContainsFunc(objections, isReadByTransformation)
}

// isTiedToCode reports whether a type declares a key, a parameter would take the new one, or a text that serves as the key has another reader.
func (p *pass) isTiedToCode(written *syntax.Node, key string, in *resource.Resource) bool {
	if written.IsKey() {
		return p.MayBeDeclaredField(written.Parent, in) || p.HasParameter(written.Parent.Parent, key)
	}
	return p.IsReadTwice(written)
}
