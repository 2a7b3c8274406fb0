package edit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// SetString makes a string, or whatever yields one, have another value. A constant with no other user
// changes where it is defined. It gives nothing if the value cannot be written there.
func (e *Editor) SetString(node *syntax.Node, value string) []text.Edit {
	if !e.Holds(node) {
		return nil
	}
	if named := e.bindingOf(node); named.constant().Is(syntax.String) && named.hasOneUser() {
		node = named.value
	}
	switch {
	case node.Has(syntax.Scattered):
		return nil
	case node.Has(syntax.Embedded):
		return e.setScalar(node, value)
	case node.Is(syntax.String):
		return []text.Edit{{Span: e.Inner(node), Text: e.escapeFor(node, value)}}
	}
	return e.Replace(node, Str(value))
}

// escapeFor keeps an apostrophe readable where the string's own quotes are at hand.
func (e *Editor) escapeFor(literal *syntax.Node, value string) string {
	if literal.Has(syntax.Verbatim) || literal.Enclosing(syntax.Join) != nil {
		return Escape(value)
	}
	apostrophe := "'"
	if strings.HasSuffix(literal.Written(), "'") {
		apostrophe = `\'`
	}
	return strings.ReplaceAll(Escape(value), Escape("'"), apostrophe)
}

// Replace puts a value in a node's place.
func (e *Editor) Replace(node *syntax.Node, value Expr) []text.Edit {
	if node.Has(syntax.Scattered) || !e.Holds(node) || e.declaresName(node) {
		return nil
	}
	written := e.MannerAt(node, false).Write(value)
	if node.Parent.Has(syntax.Shorthand) {
		written = node.Text + ": " + written
	}
	return []text.Edit{{Span: e.Span(node), Text: written}}
}

// declaresName tells a field, a parameter or a variable, which may give an object a key, and is no expression.
func (e *Editor) declaresName(node *syntax.Node) bool {
	isDeclaration := node.IsOneOf(syntax.Property, syntax.Parameter)
	isItsName := node.Parent.IsOneOf(syntax.Property, syntax.Parameter) && node.Parent.Head == node
	return isDeclaration || isItsName || e.IsTarget(node)
}

// Code is a node's source, to be written elsewhere.
func (e *Editor) Code(node *syntax.Node) Code { return Code(node.Local.Outer.In(node.Statement.Text)) }

// Rename changes a key, in an entry or wherever else it is written.
func (e *Editor) Rename(written *syntax.Node, key string, manner Manner) []text.Edit {
	key = manner.cased(key)
	switch parent := written.Parent; {
	case !e.Holds(written) || !manner.CanSpellKey(key) || written.Has(syntax.Scattered):
		return nil
	case e.declaresName(written), isUpdated(written), e.isDeclaredField(written): // other code counts on the name
		return nil
	case written.Is(syntax.String):
		return []text.Edit{{Span: e.Inner(written), Text: Escape(key)}}
	case parent.Has(syntax.Shorthand):
		return []text.Edit{{Span: text.At(e.Span(written).Start), Text: manner.Key(key)}}
	case parent.Is(syntax.Entry):
		return []text.Edit{{Span: e.Outer(written), Text: manner.BareKey(key)}}
	case !written.Is(syntax.Word):
		return e.Replace(written, Str(key))
	case identifier.MatchString(key):
		return []text.Edit{{Span: e.Span(written), Text: key}}
	}
	return nil
}

// isUpdated tells the key of a member whose old value goes into its new one, as by +=.
func isUpdated(key *syntax.Node) bool {
	member := key.Parent
	isTarget := member.Is(syntax.Member) && member.Parent.Is(syntax.Assign) && member.Parent.Head == member
	return isTarget && !slices.Contains([]string{"", "??", "||"}, member.Parent.Text)
}

// isDeclaredField tells the name of a member that a class of the file has as a field.
func (e *Editor) isDeclaredField(key *syntax.Node) (found bool) {
	if key.Is(syntax.Word) && key.Parent.Is(syntax.Member) {
		e.Walk(func(node *syntax.Node) { found = found || node.Is(syntax.Property) && node.Text == key.Text })
	}
	return found
}

// Editable reports whether entries can be put beside, and taken from, an entry's place.
func (e *Editor) Editable(entry *syntax.Node) bool {
	if !entry.Is(syntax.Entry) || !e.Holds(entry) || !entry.Parent.Is(syntax.Object) {
		return false
	}
	if !entry.Has(syntax.Embedded) {
		isCode := entry.Value.Has(syntax.Getter)
		return !entry.Parent.Has(syntax.Incomplete) && !isCode
	}
	if entry.Parent.Has(syntax.Rigid) {
		return false
	}
	if entry.Parent.Has(syntax.Flow) {
		return e.Grammar.IsData() // in a string, a new brace or quote may mean something to the program
	}
	return strings.Trim(e.lead(entry), " \t-") == ""
}

// lead is what stands before a node on its line.
func (e *Editor) lead(node *syntax.Node) string {
	start := e.Span(node).Start
	return e.Source[text.LineStart(e.Source, start):start]
}

// nextLine starts a line at an entry's own indentation.
func (e *Editor) nextLine(entry *syntax.Node) string {
	indent := text.Indent(e.Source, e.Span(entry).Start)
	if entry.Has(syntax.Embedded) {
		indent += strings.Repeat(" ", utf8.RuneCountInString(e.lead(entry)[len(indent):]))
	}
	return text.Newline(e.Source) + indent
}

// Rewrite puts a new entry in an old one's place, unless the program may need that one to run.
func (e *Editor) Rewrite(entry *syntax.Node, key string, value Expr, manner Manner) []text.Edit {
	switch {
	case entry.Has(syntax.Embedded):
		return e.rewriteYAML(entry, key, value, manner, e.leavingComments)
	case entry.MayHaveEffect():
		return nil
	}
	return e.rewriteCode(entry, key, value, manner)
}

func (e *Editor) rewriteCode(entry *syntax.Node, key string, value Expr, manner Manner) []text.Edit {
	return []text.Edit{{Span: e.Span(entry), Text: manner.Entry(key, value, e.nextLine(entry))}}
}

// InsertBefore adds an entry ahead of another, and ahead of the comments that introduce that one.
func (e *Editor) InsertBefore(entry *syntax.Node, key string, value Expr, manner Manner) []text.Edit {
	if !manner.takes(value) {
		return nil
	}
	at, gap := e.Span(entry).Start, ", "
	if entry.Has(syntax.Embedded) && !entry.Parent.Has(syntax.Flow) {
		gap = e.nextLine(entry)
	} else if text.StartsLine(e.Source, at) {
		at, gap = e.aboveComments(at), ","+e.nextLine(entry)
	}
	return []text.Edit{{Span: text.At(at), Text: manner.Entry(key, value, e.nextLine(entry)) + gap}}
}

// lastItem is the item or the argument that is written last, or nil.
func (e *Editor) lastItem(owner *syntax.Node) *syntax.Node {
	items := owner.Items
	if owner.Is(syntax.Call) && owner.Value != nil {
		items = slices.Concat(items, owner.Value.Items)
	}
	var last *syntax.Node
	for _, item := range items {
		if last == nil || e.Outer(item).End > e.Outer(last).End {
			last = item
		}
	}
	return last
}

// Append adds code as the last items of a list or an object, or the last arguments of a call.
func (e *Editor) Append(owner *syntax.Node, added ...string) []text.Edit {
	code := strings.Join(added, ", ")
	last := e.lastItem(owner)
	if last == nil {
		return []text.Edit{{Span: text.At(e.Span(owner).End - 1), Text: code}}
	}
	end := e.Outer(last).End
	if sharesParentheses := end >= e.Span(owner).End; sharesParentheses { // a generator, as a call's only argument
		return nil
	}
	lineEnd := text.LineEnd(e.Source, end)
	hasOwnLines := text.StartsLine(e.Source, e.Outer(last).Start) && lineEnd < e.Span(owner).End
	if !hasOwnLines || e.inComment(lineEnd) {
		return []text.Edit{{Span: text.At(end), Text: ", " + code}}
	}
	code = strings.Join(added, ","+e.nextLine(last))
	if e.afterComma(end) > end {
		return []text.Edit{{Span: text.At(lineEnd), Text: e.nextLine(last) + code + ","}}
	}
	return []text.Edit{{Span: text.At(end), Text: ","}, {Span: text.At(lineEnd), Text: e.nextLine(last) + code}}
}

// afterComma steps over the comma that follows an item, if there is one.
func (e *Editor) afterComma(offset int) int {
	at := offset
	for _, comment := range e.Comments[e.commentsFrom(offset):] {
		if strings.TrimSpace(e.Source[at:comment.Start]) != "" {
			break
		}
		at = comment.End
	}
	if rest := strings.TrimLeft(e.Source[at:], " \t\r\n"); strings.HasPrefix(rest, ",") {
		return len(e.Source) - len(rest) + 1
	}
	return offset
}

// Remove takes an entry out of its object, unless the program may need it to run. A comment beside it stays.
func (e *Editor) Remove(entry *syntax.Node) []text.Edit {
	switch {
	case entry.Has(syntax.Embedded):
		return e.removeYAML(entry, e.leavingComments)
	case entry.MayHaveEffect():
		return nil
	}
	return e.removeItem(e.Span(entry))
}

func (e *Editor) removeItem(span text.Span) []text.Edit {
	comma := e.afterComma(span.End)
	if comma > span.End && strings.Trim(e.Source[span.End:comma], " \t,") != "" {
		return []text.Edit{{Span: span}, {Span: text.Span{Start: comma - 1, End: comma}}}
	}
	if comma == span.End && !text.StartsLine(e.Source, span.Start) { // the last on its line: take the comma before it
		if before := strings.TrimRight(e.Source[:span.Start], " \t"); strings.HasSuffix(before, ",") {
			span.Start = len(before) - 1
		}
		return []text.Edit{{Span: span}}
	}
	span.End = comma
	return []text.Edit{{Span: e.SpanToDelete(span)}}
}

// SpanToDelete widens a span: to its whole lines if it has them to itself, else by the blank beside it.
func (e *Editor) SpanToDelete(span text.Span) text.Span {
	switch starts, ends := text.StartsLine(e.Source, span.Start), text.EndsLine(e.Source, span.End); {
	case starts && ends:
		return text.Span{Start: text.LineStart(e.Source, span.Start), End: text.NextLine(e.Source, span.End)}
	case ends:
		span.Start = len(strings.TrimRight(e.Source[:span.Start], " \t"))
	default:
		span.End = len(e.Source) - len(strings.TrimLeft(e.Source[span.End:], " \t"))
	}
	return span
}
