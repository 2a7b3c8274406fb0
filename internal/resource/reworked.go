package resource

import (
	"cmp"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// This file follows the manifests that reach a loader only after the program has joined, rewritten or converted them.

// documentsJoinedIn lists the pieces of a text that has a line of dashes between each two of them. Any other text is its own only one.
func documentsJoinedIn(text eval.View) []eval.View {
	host, _ := text.Template()
	pieces := text.Pieces()
	if !host.Is(syntax.Call) || len(pieces)%2 == 0 {
		return []eval.View{text}
	}
	documents := []eval.View{pieces[0]}
	for i := 1; i < len(pieces); i += 2 {
		if !partsDocuments(pieces[i-1], pieces[i]) {
			return []eval.View{text}
		}
		documents = append(documents, pieces[i+1])
	}
	return documents
}

func partsDocuments(before, separator eval.View) bool {
	written, _ := separator.Text()
	earlier, _ := before.Text()
	startsLine := strings.HasPrefix(written, "\n---") || strings.HasPrefix(written, "---") && strings.HasSuffix(earlier, "\n")
	return startsLine && strings.TrimSpace(written) == "---" && strings.HasSuffix(written, "\n")
}

// maxSources bounds the search for the literals that one argument comes from.
const maxSources = 1000

// reworkedForNewerLoader finds, for each string or object from which the contents of a yaml.v2 group are made, that group's call.
func (f *finder) reworkedForNewerLoader() map[*syntax.Node]*send {
	loaders := map[*syntax.Node]*send{}
	for _, recording := range f.recordings {
		for _, s := range recording.sends {
			if len(s.classes) == 0 || !s.classes[0].isNewerLoader() || !s.classes[0].isGroup() {
				continue
			}
			for _, source := range literalsBehind(s.body().Get("yaml").Value, s.body().Get("objs").Value) {
				loaders[source] = cmp.Or(loaders[source], s)
			}
		}
	}
	return loaders
}

func literalsBehind(pending ...eval.View) (literals []*syntax.Node) {
	for i := 0; i < min(len(pending), maxSources); i++ {
		for arm := range pending[i].Arms() {
			if host, _ := arm.Template(); host != nil {
				literals = append(literals, host)
			} else if arm.Kind() == eval.Object {
				literals = append(literals, arm.Literal())
			}
			pending = append(pending, arm.Sources()...)
		}
	}
	return literals
}
