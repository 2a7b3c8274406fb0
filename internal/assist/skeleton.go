package assist

import (
	"fmt"
	"regexp"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// Private-use characters enclose each tab stop's first value, until the text around it is known.
const (
	stopStart = "\uE001"
	stopEnd   = "\uE002"
	emptyStop = stopStart + stopEnd
)

var stops = regexp.MustCompile(stopStart + "(.*?)" + stopEnd)

// sketcher writes values that are still to be filled in. The program parses before they are.
type sketcher struct {
	kind   *index.Kind
	manner edit.Manner
	// doublesBraces means that single ones would open a hole in the string around it.
	doublesBraces bool
}

// required lists the required fields of an object that are not present, each with its own.
func (s sketcher) required(schema *index.Schema, present func(string) bool, depth int) edit.Entries {
	const maxDepth = 8
	if depth > maxDepth {
		return nil
	}
	var entries edit.Entries
	for _, name := range schema.FieldNames() {
		// A kind's point is its spec, and a workload's its pod, though few schemas say that they require them.
		isCore := name == "spec" && (schema == s.kind.Schema() || strings.HasSuffix(schema.Name, "TemplateSpec"))
		isWanted := (isCore || schema.Expects(name)) && !present(name)
		if isWanted && s.canWriteKey(name) {
			entries = append(entries, edit.KeyValue{Key: name, Value: s.filled(schema.Fields[name], depth)})
		}
	}
	return entries
}

func (s sketcher) canWriteKey(name string) bool {
	return text.IsPrintable(name) && s.manner.CanSpellKey(name)
}

func nonePresent(string) bool { return false }

// filled is a value with all that it requires.
func (s sketcher) filled(schema *index.Schema, depth int) edit.Expr {
	if schema.Items != nil {
		return edit.Exprs{s.filled(schema.Items, depth+1)}
	}
	if entries := s.required(schema, nonePresent, depth+1); len(entries) > 0 {
		return entries
	}
	return s.empty(schema)
}

// empty is the least value of a type.
func (s sketcher) empty(schema *index.Schema) edit.Expr {
	switch {
	case !s.manner.HasQuotes(): // quotes might end the string around it, and braces open a hole
		return edit.Code(emptyStop)
	case schema.Items != nil:
		return edit.Code("[" + emptyStop + "]")
	case schema.Type == index.Object && s.doublesBraces:
		return edit.Code("{{" + emptyStop + "}}")
	case schema.Type == index.Object:
		return edit.Code("{" + emptyStop + "}")
	case schema.Type == index.Integer || schema.Type == index.Number:
		return edit.Code(stopStart + "0" + stopEnd)
	case schema.Type == index.Boolean:
		return edit.Code(stopStart + s.manner.Write(false) + stopEnd)
	}
	return edit.Blank(emptyStop)
}

var snippetEscapes = strings.NewReplacer(`\`, `\\`, "$", `\$`, "}", `\}`)

// write makes an item put code with tab stops in a span.
func (i *Item) write(span text.Span, code string) {
	i.Edit = text.Edit{Span: span, Text: stops.ReplaceAllString(code, "$1")}
	number := 0
	i.Snippet = stops.ReplaceAllStringFunc(snippetEscapes.Replace(code), func(stop string) string {
		number++
		if stop == emptyStop {
			return fmt.Sprintf("${%d}", number)
		}
		return fmt.Sprintf("${%d:%s}", number, stops.ReplaceAllString(stop, "$1"))
	})
}

func skeletonItem(part *resource.Part, entries edit.Entries, span text.Span, code string) Item {
	var keys []string
	for _, entry := range entries {
		keys = append(keys, entry.Key)
	}
	path := strings.Join(append([]string{part.Kind.Kind}, part.Path()...), ".")
	item := Item{Label: strings.Join(keys, ", ") + " …", Detail: "the required fields of " + path, Kind: SkeletonItem}
	item.write(span, code)
	return item
}
