package rules

import (
	"strings"
	"testing"
)

func TestAnIgnoreCommentGoesAboveThoseThatSpeakOfTheNextLine(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n"} {
		source := strings.Join([]string{"// The report.", "// eslint-disable-next-line no-new", "new CronJob();"}, newline)
		if got, want := aboveDirectives(source, strings.Index(source, "new Cron"), "//"), strings.Index(source, "// eslint"); got != want {
			t.Errorf("with %q: got %d, want %d", newline, got, want)
		}
	}
}
