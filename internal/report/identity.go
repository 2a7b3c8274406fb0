package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// Wording gives what a finding marks and the line around it, without their layout.
func (f *Finding) Wording() (marked, line string) {
	tidy := func(words string) string { return strings.Join(strings.Fields(words), " ") }
	return cmp.Or(f.subject, tidy(f.excerpt.marked)), tidy(f.excerpt.before + f.excerpt.marked + f.excerpt.after)
}

// fingerprint names each finding of one file by what stays the same when lines move.
func fingerprint(findings []Finding) {
	earlier := map[string]int{}
	for i := range findings {
		finding := &findings[i]
		marked, line := finding.Wording()
		identity := fmt.Sprintf("%q %q %q %q", finding.Path, finding.Rule, marked, line)
		earlier[identity]++
		digest := sha256.Sum256(fmt.Append(nil, identity, earlier[identity]))
		finding.fingerprint = hex.EncodeToString(digest[:16])
	}
}
