package project

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// SettingError is a setting that was left out.
type SettingError struct {
	// Line counts from 1. It is 0 in an editor's settings.
	Line    int
	Message string
}

func (e *SettingError) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

var syntaxError = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

// slips are the usual causes of the errors that the library words in its own terms.
var slips = []struct {
	line   *regexp.Regexp
	advice string
}{
	{regexp.MustCompile(`^ *\t`), "indent with spaces, since YAML takes no tabs"},
	{regexp.MustCompile(`(^|[-:\[,])\s*\*`), "put a glob that starts with * in quotes"},
}

func syntaxProblem(source string, err error) *SettingError {
	line, _ := strconv.Atoi(syntaxError.ReplaceAllString(err.Error(), "$1"))
	problem := &SettingError{max(line, 1), syntaxError.ReplaceAllString(err.Error(), "$2")}
	lines := strings.Split(source, "\n")
	for _, slip := range slips {
		if problem.Line <= len(lines) && slip.line.MatchString(lines[problem.Line-1]) {
			problem.Message += "; " + slip.advice
		}
	}
	return problem
}
