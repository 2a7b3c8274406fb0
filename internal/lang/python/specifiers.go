package python

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/text"
)

// This file finds the modules that a text may import, without parsing it. One too many does no harm.

func (modules) Specifiers(source string) []string {
	const keyword = "import"
	var specifiers []string
	for end := 0; strings.Contains(source[end:], keyword); {
		start := end + strings.Index(source[end:], keyword)
		end = start + len(keyword)
		before, after := source[:start], source[end:]
		if loaded := loadedByName.FindStringSubmatch(after[:min(len(after), longestName)]); loaded != nil {
			specifiers = append(specifiers, withParents(loaded[1])...)
		} else if strings.HasPrefix(after, "_module(") || strings.HasPrefix(after, "__(") {
			specifiers = append(specifiers, lang.AnyModule)
		}
		if !text.EndsInWord(before) && !startsWithWord(after) {
			specifiers = append(specifiers, specifiersAround(before, after)...)
		}
	}
	return specifiers
}

const longestName = 300

// loadedByName matches the rest of a call of import_module or of __import__.
var loadedByName = regexp.MustCompile(`^(?:_module|__)\(\s*["']([\w.]+)["']\s*[,)]`)

func startsWithWord(source string) bool {
	first, _ := utf8.DecodeRuneInString(source)
	return source != "" && text.IsWordPart(first)
}

// specifiersAround reads the statement around the keyword import.
func specifiersAround(before, after string) (specifiers []string) {
	before = before[max(0, len(before)-longestName):]
	lead := strings.TrimSpace(before[text.LineStart(before, len(before)):])
	startsStatement := lead == "" || strings.HasSuffix(lead, ":") || strings.HasSuffix(lead, ";")
	if startsStatement {
		for _, name := range importedNames(after) {
			specifiers = append(specifiers, withParents(name)...)
		}
	}
	if words := strings.FieldsFunc(before, endsDottedName); len(words) >= 2 && words[len(words)-2] == "from" {
		module := words[len(words)-1]
		specifiers = append(specifiers, module)
		for _, name := range importedNames(after) {
			specifiers = append(specifiers, joinModule(module, name))
		}
	}
	return specifiers
}

func endsDottedName(r rune) bool { return !text.IsWordPart(r) && r != '.' }

// importedNames lists the words that follow the keyword import.
func importedNames(rest string) []string {
	end := text.LineEnd(rest, 0)
	for end < len(rest) && strings.HasSuffix(rest[:end], `\`) {
		end = text.LineEnd(rest, text.NextLine(rest, end))
	}
	if strings.HasPrefix(strings.TrimLeft(rest[:end], " \t"), "(") {
		end = max(end, strings.IndexByte(rest, ')'))
	}
	return strings.FieldsFunc(rest[:end], endsDottedName)
}

func joinModule(module, name string) string {
	if strings.HasSuffix(module, ".") {
		return module + name
	}
	return module + "." + name
}

func withParents(module string) []string {
	all := []string{module}
	for i, c := range module {
		if c == '.' {
			all = append(all, module[:i])
		}
	}
	return all
}
