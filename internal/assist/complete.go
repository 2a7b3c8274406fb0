package assist

import (
	"regexp"
	"slices"
	"strings"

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

// Complete lists what can be written at a cursor. Where the text is half typed, it has mended versions read.
func (a Assistant) Complete(program *resource.Program, offset int, read func(source string) *resource.Program) Completions {
	source := program.File.Source
	inYAML := slices.ContainsFunc(program.Embedded, func(embedded *yaml.Text) bool { return isInText(program.File.File, embedded.Host(), offset) })
	fallback, broken := a.placeAt(program, offset), program.File.Broken()
	settled := fallback != nil && (fallback.sound() || !broken)
	if settled || !inYAML && (!broken || !mayStartValue(source, offset)) {
		return fallback.complete(source, offset, syntax.Repair{})
	}
	var fallbackRepair syntax.Repair
	parsed := 0
	for _, repair := range program.File.Grammar.Repairs(source, offset) {
		mended := program
		if parsed > maxReparsed {
			break
		}
		parsed += len(repair.Source)
		if repair.Source != source {
			if mended = read(repair.Source); mended == nil {
				break
			}
		}
		here := a.placeAt(mended, offset)
		if here != nil && here.sound() {
			return here.complete(source, offset, repair)
		}
		if here != nil && (fallback == nil || fallbackRepair.Closer == "" && repair.Closer != "") {
			fallback, fallbackRepair = here, repair
		}
		if here == nil && !inYAML && !mended.File.Broken() {
			break // the text is whole, and the cursor is in nothing of ours
		}
	}
	return fallback.complete(source, offset, fallbackRepair)
}

// isInText reports whether an offset is in a string's own text, and not in the brackets of code that is put into it.
func isInText(file *syntax.File, host *syntax.Node, offset int) bool {
	if file.Grammar.IsData() {
		return true
	}
	surrounds := func(node *syntax.Node) bool { return file.Span(node).Start < offset && offset < file.Span(node).End }
	inCode := false
	host.Walk(func(node *syntax.Node) {
		inCode = inCode || (node.Is(syntax.Object) || node.Is(syntax.List)) && surrounds(node)
	})
	return surrounds(host) && !inCode
}

var valueStart = regexp.MustCompile("([\"'`][\\w./:-]*|[:=,({\\[]\\s*\\w*|\\b(case|in)\\s+\\w*)$")

// mayStartValue keeps the member accesses that the language's own server completes from costing a parse.
func mayStartValue(source string, offset int) bool {
	const reach = 300
	before := source[max(0, offset-reach):offset]
	return valueStart.MatchString(before) || text.StartsLine(source, len(strings.TrimRightFunc(source[:offset], text.IsWordPart)))
}

// place is a spot where something can be completed.
type place struct {
	// node is the object or the call around it, and span the text that an item replaces.
	node *syntax.Node
	span text.Span
	// items is given the text after the span, as it stands before any repair.
	items func(rest string) []Item
}

func (p *place) sound() bool { return !p.node.Has(syntax.Incomplete) || p.node.Has(syntax.Embedded) }

func (a Assistant) placeAt(program *resource.Program, offset int) *place {
	if site, slot, node := slotAt(program, offset); site != nil {
		if here := valuePlace(program.Editor, node, offset, func() []Item { return a.names(program, site, slot) }); here != nil {
			if program.File.Holds(site.Named().Node) && site.Named().Node.Holds(node) {
				here.node = site.Named().Node
			}
			return here
		}
	}
	return a.bodyPlace(program, offset)
}

// valuePlace is the place in a string, or at a word that is to become one. Each item writes its label there.
func valuePlace(editor *edit.Editor, node *syntax.Node, offset int, list func() []Item) *place {
	here := &place{node: node.Parent, span: editor.Inner(node)}
	switch {
	case node.Has(syntax.Scattered):
		return nil
	case node.Is(syntax.String) && editor.Inner(node).Touches(offset) && !strings.ContainsAny(editor.Inner(node).In(editor.Source), "\r\n"):
	case editor.IsUndeclared(node) && !node.Parent.Has(syntax.Shorthand):
		here.span = editor.Span(node)
	default:
		return nil
	}
	here.items = func(string) []Item {
		manner := editor.MannerAt(node, false)
		items := slices.DeleteFunc(list(), func(item Item) bool {
			return manner.YAML && !manner.CanSpell(item.Label, false) || text.Printable(item.Label) != item.Label
		})
		for i := range items {
			if items[i].Edit = (text.Edit{Span: here.span, Text: edit.Escape(items[i].Label)}); !node.Is(syntax.String) {
				items[i].Edit.Text = manner.Write(edit.Str(items[i].Label))
			}
		}
		return items
	}
	return here
}

func (p *place) complete(source string, offset int, repair syntax.Repair) Completions {
	// The protocol wants an item's range on one line.
	if p == nil || strings.ContainsAny(repair.Undo(p.span).In(source), "\r\n") {
		return Completions{}
	}
	items := p.items(source[repair.Undo(p.span).End:])
	incomplete := len(items) > maxItems
	typed := strings.ToLower(source[min(p.span.Start, offset):offset])
	if incomplete {
		items = slices.DeleteFunc(items, func(item Item) bool { return !isSubsequence(typed, strings.ToLower(item.Label)) })
		slices.SortStableFunc(items, func(a, b Item) int {
			return order(!strings.Contains(strings.ToLower(a.Label), typed)) - order(!strings.Contains(strings.ToLower(b.Label), typed))
		})
	}
	items = stemFirst(items, typed)[:min(len(items), maxItems)]
	for i := range items {
		item := &items[i]
		item.Edit.Span = repair.Undo(item.Edit.Span)
		item.Edit.Text += repair.Closer
		for j := range item.Further {
			item.Further[j].Span = repair.Undo(item.Further[j].Span)
		}
		if item.document != nil {
			item.Documentation = item.document()
		}
	}
	return Completions{items, incomplete}
}

// stemFirst puts Certificate ahead of CertificateSigningRequest: typing on reaches the longer name, and never the shorter.
func stemFirst(items []Item, typed string) []Item {
	const telling = 5 // fewer letters say too little to pass over the likeliest kind
	fits := func(item Item) bool { return strings.HasPrefix(strings.ToLower(item.Label), typed) }
	best := slices.IndexFunc(items, fits)
	if best < 0 || len(typed) < telling {
		return items
	}
	stem := slices.IndexFunc(items, func(item Item) bool {
		return item.isCommon && fits(item) && item.Label != items[best].Label && strings.HasPrefix(items[best].Label, item.Label)
	})
	if stem < 0 {
		return items
	}
	return slices.Concat(items[stem:stem+1], items[:stem], items[stem+1:])
}

func isSubsequence(typed, label string) bool {
	for _, r := range typed {
		at := strings.IndexRune(label, r)
		if at < 0 {
			return false
		}
		label = label[at+1:]
	}
	return true
}

// order is a sort key that puts what is later behind the rest.
func order(later bool) int {
	if later {
		return 1
	}
	return 0
}
