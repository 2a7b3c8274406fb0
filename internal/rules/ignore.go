package rules

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

const ignoreMarker = "pulumi-k8s-ls:"

var ignorePattern = regexp.MustCompile(ignoreMarker + `\s*ignore\b\s*(?:\[([^\]\n]*)\])?`)

// ignore is a comment that silences rules on one line.
type ignore struct {
	// span covers the directive, list its rules, and comment the whole comment.
	span, list, comment text.Span
	// line is the start of the line that it silences.
	line  int
	rules []string
	used  map[string]bool
}

type ignores struct {
	source string
	all    []*ignore
	byLine map[int][]*ignore
}

func readIgnores(program *resource.Program) *ignores {
	source := program.File.Source
	found := &ignores{source: source, byLine: map[int][]*ignore{}}
	if !strings.Contains(source, ignoreMarker) {
		return found
	}
	comments := slices.Concat(program.File.Comments, program.Comments)
	standsAlone := map[int]bool{}
	for _, comment := range comments {
		if text.StartsLine(source, comment.Start) && text.EndsLine(source, comment.End) {
			standsAlone[text.LineStart(source, comment.Start)] = true
		}
	}
	for _, comment := range comments {
		if one := ignoreIn(source, comment); one != nil {
			one.line = silencedLine(source, comment, standsAlone)
			found.all = append(found.all, one)
			found.byLine[one.line] = append(found.byLine[one.line], one)
		}
	}
	return found
}

// ignoreIn gives nil for a comment without the directive, and for prose that only mentions it.
func ignoreIn(source string, comment text.Span) *ignore {
	match := ignorePattern.FindStringSubmatchIndex(comment.In(source))
	if match == nil || !startsRemark(comment.In(source)[:match[0]]) {
		return nil
	}
	one := &ignore{span: text.Span{Start: match[0], End: match[1]}.Shift(comment.Start), comment: comment, used: map[string]bool{}}
	if hasList := match[2] >= 0; hasList {
		one.list = text.Span{Start: match[2], End: match[3]}.Shift(comment.Start)
		one.rules = strings.FieldsFunc(one.list.In(source), func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })
	}
	return one
}

// silencedLine is a comment's own or, if it stands alone, the next one of code. Other tools' comments may stand between.
func silencedLine(source string, comment text.Span, standsAlone map[int]bool) int {
	line := text.LineStart(source, comment.Start)
	if !standsAlone[line] {
		return line
	}
	line = text.NextLine(source, comment.End)
	for standsAlone[line] && line < len(source) {
		line = text.NextLine(source, line)
	}
	return line
}

func startsRemark(before string) bool {
	before = strings.TrimSpace(before)
	return before != "" && strings.ContainsAny(before[len(before)-1:], "#/*;,-")
}

// silence reports whether a comment silences a rule at a span, and notes that the comment is in use.
func (i *ignores) silence(rule string, span text.Span) bool {
	if len(i.all) == 0 {
		return false
	}
	for _, one := range i.byLine[text.LineStart(i.source, span.Start)] {
		if slices.Contains(one.rules, rule) {
			one.used[rule] = true
			return true
		}
	}
	return false
}
