package validation

import (
	"regexp"
	"strings"

	"github.com/distribution/reference"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file holds what a cluster stores, and no node can then start a container with.

func imageParses(c *checker, at value, _ []string) {
	for part := range at.scalars {
		fault, isWrong := faultInImage(part)
		holdsPlace := text.HasPlaceholder(fault.Written) || part.Value.Conditional() && !strings.ContainsAny(fault.Written, ":/")
		if !isWrong || holdsPlace || fault.Written != strings.TrimSpace(fault.Written) {
			continue
		}
		problem := c.report(Invalid, part, fault.Node, imageAdvice(fault.Written), "%s is %s, which names no image", part.Label(), shown(part))
		problem.Outcome = "the container will not start"
	}
}

// imageFillers lead from an image's host or path to any later point before its digest.
var imageFillers = []string{"a", "a:a", "1/a", "1/a:a"}

func faultInImage(part *resource.Part) (Fault, bool) {
	if written, known := textOf(part); known {
		return Fault{written, part.Value.At()}, written != "" && !isImage(written)
	}
	return faultInOutline(part.Value, func(filled string) bool {
		mayNeedOtherFillers := strings.ContainsAny(filled, "@[]") || strings.Contains(filled, "sha256")
		return mayNeedOtherFillers || isImage(filled)
	}, imageFillers)
}

func isImage(written string) bool {
	_, err := reference.ParseNormalizedNamed(written)
	return err == nil
}

func imageAdvice(written string) string {
	switch {
	case strings.Contains(written, "://"):
		return "leave out the scheme"
	case isImage(strings.ToLower(strings.ReplaceAll(written, "…", "a"))):
		return "write its name in lower case"
	}
	return "write it like example.com/team/app:1.2, with only letters, digits, '_', '.' and '-' in the tag"
}

// commandLine is a program's name with more after it. A path may have spaces of its own, but hardly one before an option or another path.
var commandLine = regexp.MustCompile(`^[\w.-]+ +\S|^[\w./-]+ +[-/]`)

// commandIsSplit finds a whole command line where only the program's name belongs.
func commandIsSplit(c *checker, at value, _ []string) {
	if at.only == nil || !at.isListed() || len(at.only.Inner()) == 0 {
		return
	}
	first := &at.only.Inner()[0]
	written, _ := textOf(first)
	isForWindows := strings.Contains(written, ".exe") || strings.Contains(written, `\`)
	if commandLine.MatchString(written) && !isForWindows {
		problem := c.report(Invalid, first, first.Value.At(), `give each word an item of its own, or put "sh" and "-c" before it`,
			"%s starts with %s, all of which is taken for the name of a program", at.only.Label(), shown(first))
		problem.Outcome = "it will not run"
	}
}

// memorySuffices finds a limit that is meant in megabytes, and has no unit.
func memorySuffices(c *checker, at value, _ []string) {
	const most = 100_000
	amount, known := at.quantity()
	if known && amount.Sign() > 0 && amount.CmpInt64(most) < 0 && isDigits(at.only.Value.Written()) {
		problem := c.report(Invalid, at.only, at.only.Value.At(), "add a unit, such as Mi", "%s is %s bytes", at.only.Label(), at.only.Value.Written())
		problem.Outcome = "the container will not start"
	}
}
