package assist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/lang/yaml"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// ItemKind says what an item is, for its icon.
type ItemKind int

// The kinds of item.
const (
	KindItem ItemKind = iota
	GroupItem
	FieldItem
	ValueItem
	SkeletonItem
)

// Item is one completion.
type Item struct {
	// Label is the value itself.
	Label, Detail string
	// Documentation is in the assistant's format.
	Documentation string
	Kind          ItemKind
	Deprecated    bool
	Edit          text.Edit
	// Snippet is Edit's text with tab stops, if it has any.
	Snippet string
	// Further holds changes elsewhere.
	Further []text.Edit

	document func() string
	// isCommon marks a kind that is built in, the project's own or a well-known operator's.
	isCommon bool
}

func hasLabel(items []Item, label string) bool {
	return slices.ContainsFunc(items, func(item Item) bool { return item.Label == label })
}

// Completions are the items at a cursor, the best first.
type Completions struct {
	Items []Item
	// Incomplete means that typing on will bring others.
	Incomplete bool
}

// maxItems keeps thousands of names from burying the likely ones, and the answer small.
const maxItems = 200

// maxReparsed bounds the bytes of mended text that one completion has read, so that a huge file gets few tries.
const maxReparsed = 1 << 20

// Reader reads a text in the document's place. It may give nil.
type Reader func(source string) *resource.Program

// Complete lists what can be written at a cursor. Where the text is half typed, it has mended versions read,
// and where the cursor is on the name of another object, the whole file.
func (a Assistant) Complete(program *resource.Program, offset int, read, readWhole Reader) Completions {
	source := program.File.Source
	here, repair := a.placeOnceMended(program, offset, read)
	if here != nil && here.namesOtherObject {
		if whole := readWhole(cmp.Or(repair.Source, source)); whole != nil {
			here = cmp.Or(a.placeAt(whole, offset+len(repair.Opener)), here)
		}
	}
	return here.complete(source, offset, repair)
}

// placeOnceMended finds the place at a cursor, and the repair of the text that shows it best. The place may be nil.
func (a Assistant) placeOnceMended(program *resource.Program, offset int, read Reader) (*place, syntax.Repair) {
	source := program.File.Source
	inYAML := isInYAML(program, offset)
	isBroken := program.File.Broken()
	fallback := a.placeAt(program, offset)
	isWhole := fallback != nil && fallback.sound() && !fallback.runsIntoCode(source, offset)
	if isWhole || fallback != nil && !isBroken {
		return fallback, syntax.Repair{}
	}
	mayBeHalfTyped := isBroken && mayStartValue(source, offset)
	if !inYAML && !mayBeHalfTyped && !isAtEmptyItem(program, offset) {
		return fallback, syntax.Repair{}
	}
	var fallbackRepair syntax.Repair
	parsed := 0
	for _, repair := range program.File.Repairs(offset, inYAML) {
		if parsed > maxReparsed {
			break
		}
		parsed += len(repair.Source)
		mended := program
		if repair.Source != source {
			mended = read(repair.Source)
		}
		if mended == nil {
			break
		}
		here := a.placeAt(mended, offset+len(repair.Opener))
		if here == nil {
			if !inYAML && !mended.File.Broken() {
				break // the text is whole, and the cursor is in nothing of ours
			}
			continue
		}
		if here.sound() {
			return here, repair
		}
		isFirstToClose := fallbackRepair.Closer == "" && repair.Closer != ""
		if fallback == nil || isFirstToClose {
			fallback, fallbackRepair = here, repair
		}
	}
	return fallback, fallbackRepair
}

func isInYAML(program *resource.Program, offset int) bool {
	return slices.ContainsFunc(program.Embedded, func(embedded *yaml.Text) bool {
		return isInText(program.File.File, embedded.Host(), offset)
	})
}

// isInText reports whether an offset is in a string's own text, and not in the brackets of code that is put into it.
func isInText(file *syntax.File, host *syntax.Node, offset int) bool {
	if file.Grammar.IsData() {
		return true
	}
	surrounds := func(node *syntax.Node) bool { return file.Span(node).Start < offset && offset < file.Span(node).End }
	inCode := false
	host.Walk(func(node *syntax.Node) {
		isBracketed := node.IsOneOf(syntax.Object, syntax.List)
		if isBracketed && surrounds(node) {
			inCode = true
		}
	})
	return surrounds(host) && !inCode
}

var valueStart = regexp.MustCompile("([\"'`][\\w ./:-]*|[:=,({\\[]\\s*\\w*|\\b(case|in)\\s+\\w*)$")

// mayStartValue keeps the member accesses that the language's own server completes from costing a parse.
func mayStartValue(source string, offset int) bool {
	const reach = 300
	before := source[max(0, offset-reach):offset]
	return valueStart.MatchString(before) || text.StartsLine(source, len(strings.TrimRightFunc(source[:offset], text.IsWordPart)))
}

// isAtEmptyItem tells the place of one more string in a body's list, where the code is whole without it.
func isAtEmptyItem(program *resource.Program, offset int) bool {
	file := program.File.File
	return slices.ContainsFunc(program.Described(), func(part *resource.Part) bool {
		list := part.Value.Literal()
		takesStrings := part.Schema.Items != nil && part.Schema.Items.Type == index.String
		return takesStrings && list.Is(syntax.List) && holds(file, list, offset) && hasRoomAt(program.Editor, list, offset)
	})
}

// hasRoomAt reports whether an item at an offset of a list would need no further comma.
func hasRoomAt(editor *edit.Editor, list *syntax.Node, offset int) bool {
	hasCommaBefore := true
	for _, item := range list.Items {
		if outer := editor.Outer(item); outer.Start < offset {
			hasCommaBefore = strings.HasPrefix(editor.Grammar.NextCode(editor.Source[min(outer.End, offset):offset]), ",")
		}
	}
	return hasCommaBefore && strings.HasPrefix(editor.Grammar.NextCode(editor.Source[offset:]), "]")
}
