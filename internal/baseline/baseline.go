// Package baseline records the findings that a team has accepted for now, so that only others are reported.
package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/atomicfile"
	"pulumi-k8s-ls/internal/walk"
)

const (
	format  = 1
	maxSize = 64 << 20
)

// Entry is one accepted finding. It has no line number and no message, so that it outlasts edits and releases.
type Entry struct {
	// Path starts at the baseline's folder.
	Path string `json:"path"`
	Rule string `json:"rule"`
	// Text is what the finding marks, and Source the line around that.
	Text   string `json:"text"`
	Source string `json:"source"`
	// Object names the resource, where that is known.
	Object string `json:"object,omitempty"`
}

// Baseline is one file's entries.
type Baseline struct {
	path    string
	entries []Entry
}

// Read reads the baseline at an absolute path. With fs.ErrNotExist it gives an empty one.
func Read(path string) (*Baseline, error) {
	b := &Baseline{path: path}
	source, err := walk.ReadText(path, maxSize)
	if err == nil {
		b.entries, err = decode(source)
	}
	return b, err
}

func decode(source string) ([]Entry, error) {
	if strings.TrimSpace(source) == "" {
		return nil, nil
	}
	var header struct{ Baseline int }
	err := json.Unmarshal([]byte(source), &header)
	if broken, is := errors.AsType[*json.SyntaxError](err); is {
		return nil, fmt.Errorf("not a baseline: line %d: %w", strings.Count(source[:broken.Offset], "\n")+1, err)
	}
	switch {
	case err != nil || header.Baseline < 1:
		return nil, errors.New(`not a baseline: it has no format number under "baseline"`)
	case header.Baseline > format:
		return nil, fmt.Errorf("its format is %d, and this release reads %d; upgrade pulumi-k8s-ls", header.Baseline, format)
	}
	var body struct{ Findings []Entry }
	if err := json.Unmarshal([]byte(source), &body); err != nil {
		return nil, fmt.Errorf("its findings cannot be read: %w", err)
	}
	if i := slices.IndexFunc(body.Findings, func(e Entry) bool { return e.Path == "" || e.Rule == "" }); i >= 0 {
		return nil, fmt.Errorf("its entry %d has no path or no rule", i+1)
	}
	return body.Findings, nil
}

// Write puts each entry on a line of its own, in order, so that a change is easy to review.
func (b *Baseline) Write() error {
	slices.SortFunc(b.entries, func(x, y Entry) int {
		return slices.Compare([]string{x.Path, x.Rule, x.Text, x.Source, x.Object}, []string{y.Path, y.Rule, y.Text, y.Source, y.Object})
	})
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	fmt.Fprintf(&out, "{\n  \"baseline\": %d,\n  \"findings\": [", format)
	separator := "\n    "
	for _, entry := range b.entries {
		out.WriteString(separator)
		if err := encoder.Encode(entry); err != nil {
			return err
		}
		out.Truncate(out.Len() - len("\n"))
		separator = ",\n    "
	}
	out.WriteString("\n  ]\n}\n")
	return walk.Cause(atomicfile.Write(b.path, out.Bytes()))
}

// Len counts the entries.
func (b *Baseline) Len() int { return len(b.entries) }
