package assist

import (
	"regexp"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/apidocs"
)

// maxDescription is above the longest description of a built-in field.
const maxDescription = 6000

var (
	// Older generators of CRDs put a line break between two blanks where a paragraph ends.
	paragraphEnd = regexp.MustCompile(`\n\s*\n| \n (\S)`)
	listItem     = regexp.MustCompile(`^([ \t]*)(?:[-*+•]|(\d{1,3})[.)]) +(.*)`)
)

// block is a paragraph, or an item of a list.
type block struct {
	// marker is ours, so that nothing of the description is markup.
	marker, words string
}

// describe adds a description with its own paragraphs and lists.
func (p *page) describe(description string) {
	for _, paragraph := range paragraphs(shorten(description, maxDescription)) {
		var items []string
		for _, one := range blocksOf(paragraph) {
			if one.marker != "" {
				items = append(items, one.marker+p.words(one.words))
				continue
			}
			p.add(strings.Join(items, "\n"))
			p.add(p.words(one.words))
			items = nil
		}
		p.add(strings.Join(items, "\n"))
	}
}

func paragraphs(description string) []string {
	return strings.Split(paragraphEnd.ReplaceAllString(strings.TrimSpace(description), "\n\n$1"), "\n\n")
}

// blocksOf joins the lines that were only wrapped.
func blocksOf(paragraph string) (blocks []block) {
	outermost := -1 // the indent of the first item
	previous := ""
	for line := range strings.Lines(paragraph) {
		item := listItem.FindStringSubmatch(line)
		isIndented := line[0] == ' ' || line[0] == '\t'
		switch {
		case item != nil:
			indent, number, words := len(item[1]), item[2], item[3]
			if outermost < 0 {
				outermost = indent
			}
			blocks = append(blocks, block{marker: markerOf(number, indent > outermost+1), words: words})
		case blocks == nil || endsParagraph(previous) && !isIndented:
			blocks = append(blocks, block{words: line})
		default:
			blocks[len(blocks)-1].words += " " + line
		}
		previous = strings.TrimSpace(line)
	}
	return blocks
}

func markerOf(number string, isNested bool) string {
	marker := "- "
	if number != "" {
		marker = number + ". "
	}
	if isNested {
		return "    " + marker
	}
	return marker
}

// endsParagraph reports whether a line ends a sentence. YAML's folded style leaves one line break between paragraphs.
func endsParagraph(line string) bool {
	isAbbreviation := strings.HasSuffix(line, "e.g.") || strings.HasSuffix(line, "i.e.")
	return strings.HasSuffix(line, ".") && !isAbbreviation
}

// summary is the start of a description.
func summary(description string) string { return shorten(paragraphs(description)[0], 400) }

// description finds the words on a kind, or on the schema at a path below it.
func description(kind *index.Kind, schema *index.Schema, path ...string) string {
	if schema != nil && schema.Description != "" {
		return schema.Description
	}
	return apidocs.Describe(kind, path...)
}

// kindDescription avoids decoding a built-in kind's types when the words are not in them.
func kindDescription(ix *index.Index, kind *index.Kind) string {
	if kind.BuiltIn() && !ix.HasOwnProvider() {
		return description(kind, nil)
	}
	return description(kind, kind.Schema())
}
