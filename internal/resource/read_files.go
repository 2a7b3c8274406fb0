package resource

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// This file follows the files that a program reads itself, and then hands to a loader.

// readByProgram loads the files that some values come from.
func (f *follower) readByProgram(values []eval.View) {
	// A loop that rewrites a text leaves the one that it started from beside one that is not known.
	hasUnknownArm := slices.ContainsFunc(values, func(value eval.View) bool { return value.Kind() == eval.Unknown && value.Conditional() })
	for _, value := range values {
		if path, isParsed := value.File(); isParsed {
			f.load(path, f.parsedLoad(value.Symbol()))
		} else if path.Exists() {
			mayBeRewritten := hasUnknownArm && value.Conditional()
			f.load(path, load{
				holds: manifests{}, isHandedOver: true, mayChange: mayBeRewritten, isTemplate: mayBeRewritten,
				isReadByProgram: f.Observes(value.Literal(), value),
			})
		} else if path, texts := value.RewrittenFile(); path.Exists() {
			f.load(path, templateFor(texts))
		} else if pieces := piecesOf(value, 0); areDocuments(pieces) {
			f.readByProgram(pieces)
		}
	}
}

// parsedLoad is that of a file whose data the program has in its hands.
func (f *follower) parsedLoad(data *eval.Symbol) load {
	parsed := load{holds: manifests{}, isHandedOver: true, isParsed: true}
	if touched, areAll := data.Touched(); touched != nil || !areAll {
		parsed.mayChange, parsed.isReadByProgram, parsed.overwritten = true, true, f.namesInHand()
	}
	return parsed
}

// parsedManifest is the path of the file from whose documents a CustomResource takes its apiVersion and its kind, if it does.
func (s *send) parsedManifest() eval.View {
	if !s.classes[0].isCustom() {
		return eval.View{}
	}
	body := s.body()
	apiVersion, kind := body.Get("apiVersion", "api_version").Value, body.Get("kind").Value
	if fileWith(kind, "kind").Exists() {
		return fileWith(apiVersion, "apiVersion")
	}
	if apiVersion.Exists() || kind.Exists() {
		return eval.View{}
	}
	whole := s.object()
	if spread := whole.Unnamed(); len(spread) == 1 {
		whole = spread[0]
	}
	return fileWith(whole)
}

// fileWith is the path of the parsed file in which a value is a document, or what one has under some keys.
func fileWith(value eval.View, keys ...string) eval.View {
	path, own := value.InFile()
	if len(own) > 0 && own[0] == "" { // each of several documents
		own = own[1:]
	}
	if !path.Exists() || !slices.Equal(own, keys) || value.MayNeverBeReached() {
		return eval.View{}
	}
	return path
}

// piecesOf takes apart the pieces too, as those of a longer sum are joined two by two.
func piecesOf(value eval.View, depth int) (all []eval.View) {
	for _, piece := range value.Pieces() {
		if piece.Pieces() != nil && depth < maxPieceDepth && len(all) < maxPieces {
			all = append(all, piecesOf(piece, depth+1)...)
		} else {
			all = append(all, piece)
		}
	}
	return all
}

// areDocuments reports whether the pieces of a text that are not known have nothing between them but the line that parts documents.
func areDocuments(pieces []eval.View) bool {
	isParted := true
	for _, piece := range pieces {
		written, isKnown := piece.Text()
		switch mark := strings.TrimSpace(written); {
		case !isKnown && isParted:
			isParted = false
		case isKnown && mark == "---":
			isParted = true
		case !isKnown || mark != "":
			return false
		}
	}
	return pieces != nil
}

// templateFor is the load of a file that is rewritten with some texts.
func templateFor(texts []string) load {
	template := load{holds: manifests{}, isHandedOver: true, mayChange: true, isTemplate: true}
	if slices.ContainsFunc(texts, mayBeVersion.MatchString) {
		template.overwritten = []string{"apiVersion", "kind"}
	}
	return template
}

// mayBeVersion finds a version of an API, in a text that a file is rewritten with.
var mayBeVersion = regexp.MustCompile(`\bv\d+([^.\w]|$)|alpha|beta|apiVersion`)

// namesInHand lists those of apiVersion and kind that the call's file spells as a key, and so may set in data that it has parsed.
func (f *follower) namesInHand() (keys []string) {
	f.Source(f.send.node.Statement.Path).Walk(func(node *syntax.Node) {
		isKey := node.Is(syntax.Member) || node.Is(syntax.String) && !node.Parent.Is(syntax.Entry)
		if isKey && (node.Text == "apiVersion" || node.Text == "kind") && !slices.Contains(keys, node.Text) {
			keys = append(keys, node.Text)
		}
	})
	return keys
}
