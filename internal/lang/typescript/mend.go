package typescript

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/syntax/cst"
	"pulumi-k8s-ls/internal/text"
)

// mend rewords what is valid, and yet an error to the grammar or misread by it.
func mend(source string) string { return hideAssertions(hideImportTypes(hideDefer(source))) }

// hideAssertions blanks the ! inside a chain, since the grammar reads `a ?? b!.c` as `(a ?? b)!.c`.
func hideAssertions(source string) string {
	var edits []text.Edit
	for at := 1; at < len(source); at++ {
		next := strings.IndexByte(source[at:], '!')
		if next < 0 {
			break
		}
		at += next
		before, after := rune(source[at-1]), source[at+1:]
		endsOperand := text.IsWordPart(before) || before == ')' || before == ']'
		if endsOperand && (strings.HasPrefix(strings.TrimLeft(after, " \t\n"), ".") || strings.HasPrefix(after, "[")) {
			edits = append(edits, text.Edit{Span: text.Span{Start: at, End: at + 1}, Text: " "})
		}
	}
	if edits == nil {
		return source
	}
	return text.Apply(source, edits)
}

var deferredImport = regexp.MustCompile(`(?m)^\s*import\s+defer\s*\*`)

// hideDefer blanks the keyword in `import defer * as x`.
func hideDefer(source string) string {
	if !strings.Contains(source, "defer") {
		return source
	}
	return deferredImport.ReplaceAllStringFunc(source, func(start string) string { return strings.Replace(start, "defer", "     ", 1) })
}

const importCall = "import("

var (
	memberOfImport = regexp.MustCompile(`[^\w$.#](import\((?:"[\w@./:-]+"|'[\w@./:-]+')\))\.(\w+)`)
	promiseMethods = []string{"then", "catch", "finally"}
)

// hideImportTypes writes a name over the call in the type `import("m").T`, which the grammar knows in only some places.
func hideImportTypes(source string) string {
	if !strings.Contains(source, importCall) {
		return source
	}
	var edits []text.Edit
	for _, match := range memberOfImport.FindAllStringSubmatchIndex(source, -1) {
		call := text.Span{Start: match[2], End: match[3]}
		if member := source[match[4]:match[5]]; !slices.Contains(promiseMethods, member) {
			edits = append(edits, text.Edit{Span: call, Text: strings.Repeat("_", call.Len())})
		}
	}
	return text.Apply(source, edits)
}

// hiddenImport lowers a name that hideImportTypes wrote, as the module that it stands for.
func (l lowerer) hiddenImport(n cst.Node) *syntax.Node {
	quoted := text.Span{Start: n.Span().Start + len(importCall), End: n.Span().End - len(")")}
	specifier := l.NewAt(syntax.String, quoted)
	specifier.Local.Inner = text.Span{Start: quoted.Start + 1, End: quoted.End - 1}
	specifier.Text = specifier.Local.Inner.In(l.Source())
	return l.Pair(syntax.Module, n, nil, specifier)
}
