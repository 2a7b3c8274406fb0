package assist

import (
	"regexp"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// Format is how a page is written.
type Format int

// The formats.
const (
	Plain Format = iota
	Markdown
)

// page collects paragraphs. Everything from a program or a CRD goes through words or code, and so stays text.
type page struct {
	Format
	paragraphs []string
}

func (p *page) add(paragraph string) {
	if paragraph != "" {
		p.paragraphs = append(p.paragraphs, paragraph)
	}
}

func (p *page) list(items []string) {
	if len(items) > 0 {
		p.add("- " + strings.Join(items, "\n- "))
	}
}

func (p *page) String() string { return strings.Join(p.paragraphs, "\n\n") }

var (
	// special matches what Markdown, HTML or an editor's $(icon) would act on. A plain https address is left whole.
	special    = regexp.MustCompile("https://[\\w./#%=?-]*[\\w/]|[\\\\`*_\\[\\]<>&|~$]")
	blockStart = regexp.MustCompile(`^([#=+-]|\d+[.)])`)
)

// words makes one line of any text.
func (f Format) words(untrusted string) string {
	line := text.Printable(strings.Join(strings.Fields(untrusted), " "))
	if f == Plain {
		return line
	}
	line = special.ReplaceAllStringFunc(line, func(match string) string {
		if len(match) > 1 {
			return match
		}
		return `\` + match
	})
	if start := blockStart.FindString(line); start != "" {
		return start[:len(start)-1] + `\` + line[len(start)-1:]
	}
	return line
}

func (f Format) code(untrusted string) string {
	line := text.Printable(strings.ReplaceAll(untrusted, "`", "'"))
	if f == Plain {
		return line
	}
	if strings.TrimSpace(line) == "" {
		line = `""`
	}
	return "`" + line + "`"
}

func (f Format) strong(markup string) string {
	if f == Plain {
		return markup
	}
	return "**" + markup + "**"
}

func (f Format) codes(values []string, most int) string {
	var shown []string
	for _, value := range values[:min(most, len(values))] {
		shown = append(shown, f.code(value))
	}
	if len(values) > most {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}

func shorten(value string, most int) string {
	if len(value) <= most {
		return value
	}
	return strings.ToValidUTF8(value[:most], "") + "…"
}

// maxListed bounds the names in one list of a page.
const maxListed = 120
