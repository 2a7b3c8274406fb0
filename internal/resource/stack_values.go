package resource

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/text"
)

// This file works out the texts that a stack's name and settings put into a body, or into a chart's call.

// StackValue is a text that the program does not hold, and that a value surely is in some stacks.
type StackValue struct {
	Stacks []string
	// Settings are the keys that the text is made from. There is none if it only has the stack's name.
	Settings []string
	// Of is the part as the program has it, if the value is in a body.
	Of *Part

	value eval.View
}

// InStacks gives a copy of the part for each such text. The copies are in no body, and are judged one by one.
func (p *Part) InStacks() (copies []*Part) {
	if p.Resource == nil || p.Resource.send == nil {
		return nil
	}
	for _, found := range p.Resource.send.valuesInStacks(p.Value) {
		inStack := *p
		inStack.Value, inStack.FromStacks, found.Of = found.value, found, p
		copies = append(copies, &inStack)
	}
	return copies
}

// takesStackValues reports whether a call is reached from a main file whose run reads settings, through no conditional import.
func (s *send) takesStackValues() bool {
	return s.run != nil && s.run.isMain && !s.isImportedOnCondition
}

func (s *send) valuesInStacks(value eval.View) (found []*StackValue) {
	_, isKnown := value.Text()
	mayBeText := value.Kind() == eval.Unknown || value.Kind() == eval.Text && !isKnown
	if !mayBeText || !s.takesStackValues() || value.At() == nil {
		return nil
	}
	for _, one := range s.run.stacks {
		filler := filler{run: s.run, stack: one}
		filled, isWhole := filler.fill(value)
		isFromStack := isWhole && filler.hasRead
		if !isFromStack || !isPlainText(filled) || !value.IsSure(one.outcomes()) {
			continue
		}
		if same := slices.IndexFunc(found, func(other *StackValue) bool { return other.value.Written() == filled }); same >= 0 {
			found[same].Stacks = append(found[same].Stacks, one.Name)
		} else {
			found = append(found, &StackValue{Stacks: []string{one.Name}, Settings: filler.settings, value: value.AsText(filled)})
		}
	}
	return found
}

// pipelineHole matches the marks that tools other than template engines fill in: $NAME, #{Name}#, __NAME__, %NAME% and <name>.
var pipelineHole = regexp.MustCompile(`\$|#\{|__\w+__|%\w+%|<.+>`)

// isPlainText is false for what holds a place, and for a text that the program may have trimmed.
func isPlainText(filled string) bool {
	holdsPlace := filled == "" || text.HasPlaceholder(filled) || pipelineHole.MatchString(filled)
	return !holdsPlace && filled == strings.TrimSpace(filled) && !strings.Contains(filled, "\n")
}

// filler puts one stack's values into a text.
type filler struct {
	run      *Recording
	stack    stack
	settings []string
	pieces   int
	// hasRead is false while the text has only the program's own defaults.
	hasRead bool
}

// maxPieces bounds a text whose pieces share theirs.
const maxPieces = 64

func (f *filler) fill(value eval.View) (filled string, isWhole bool) {
	if written, isKnown := value.AsPiece(); isKnown {
		return written, true
	}
	if symbol := value.Symbol(); symbol != nil {
		return f.read(symbol)
	}
	pieces := value.Pieces()
	f.pieces += len(pieces)
	if pieces == nil || f.pieces > maxPieces || value.Premature() != nil {
		return "", false
	}
	for _, piece := range pieces {
		written, isKnown := f.fill(f.armOf(piece))
		if !isKnown {
			return "", false
		}
		filled += written
	}
	return filled, true
}

// armOf is what a value surely is in the stack. It is absent if that is not known.
func (f *filler) armOf(value eval.View) eval.View {
	for arm := range value.Arms() {
		if arm.IsSure(f.stack.outcomes()) {
			return arm
		}
	}
	return eval.View{}
}

func (f *filler) read(symbol *eval.Symbol) (string, bool) {
	input := f.run.unchangedInput(symbol)
	if input == nil {
		return "", false
	}
	f.hasRead = true
	if setting, isSetting := input.(Setting); isSetting {
		if key := strings.Join(setting.Path, "."); !slices.Contains(f.settings, key) {
			f.settings = append(f.settings, key)
		}
	}
	return textIn(f.stack.Stack, input)
}

// unchangedInput is inputFor, unless the program may have changed it.
func (r *Recording) unchangedInput(symbol *eval.Symbol) stackInput {
	if symbol.MayHaveChanged() {
		return nil
	}
	return r.inputFor(symbol)
}

// textIn is the string that the program gets for an input. The stack must have a file, since that may hold anything.
func textIn(stack pulumifile.Stack, input stackInput) (string, bool) {
	written, presence := input.in(stack)
	if presence != pulumifile.Given || stack.Name == "" || stack.IsModel() {
		return "", false
	}
	// Pulumi may spell a number or a boolean anew, and within an object it keeps it as one.
	setting, _ := input.(Setting)
	isInObject := input.kind() == eval.Unknown && len(setting.Path) > 1
	return written, (input.kind() == eval.Text || isInObject) && pulumifile.IsText(written)
}

// describeInput gives all that the stacks make of a symbol, as one comparable value.
func (r *Recording) describeInput(symbol *eval.Symbol) any {
	input := r.unchangedInput(symbol)
	if input == nil {
		return nil
	}
	var all strings.Builder
	for _, one := range r.stacks {
		if written, isText := textIn(one.Stack, input); isText {
			all.WriteString(one.Name + "\x00" + written + "\x00")
		}
	}
	return all.String()
}
