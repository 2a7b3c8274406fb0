package validation

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
)

// This file finds the references to a container's variables that the kubelet leaves as they are.

// variableReference also takes in a doubled dollar, which escapes what follows.
var variableReference = regexp.MustCompile(`\$\$|\$\(([A-Z][A-Z0-9_]*)\)`)

// ofService matches the variables that the kubelet sets for each Service.
var ofService = regexp.MustCompile(`_(SERVICE_HOST|PORT)$|_PORT_`)

// surelyOfService is narrower, since a program's own variables often end in _PORT.
var surelyOfService = regexp.MustCompile(`_SERVICE_(HOST|PORT)`)

func variablesIn(part *resource.Part) (found []string) {
	if written, known := textOf(part); known && strings.Contains(written, "$(") && isSeen(part) {
		for _, match := range variableReference.FindAllStringSubmatch(written, -1) {
			if match[1] != "" {
				found = append(found, match[1])
			}
		}
	}
	return found
}

// usesVariables spares most containers the rest of the check.
func usesVariables(container value) bool {
	texts := slices.AppendSeq(slices.Collect(container.get("command").leaves), container.get("args").leaves)
	for variable := range container.get("env").leaves {
		texts = slices.AppendSeq(texts, field(variable, "value").leaves)
	}
	return slices.ContainsFunc(texts, func(part *resource.Part) bool { return variablesIn(part) != nil })
}

// variablesAreSet passes over any name that is not nearly one of the container's, since a webhook may set that.
func variablesAreSet(c *checker, container value, _ []string) {
	env := container.get("env")
	if env.only == nil || !usesVariables(container) || !container.get("envFrom").isAbsent() {
		return
	}
	var all names
	if all.add(env, "name"); all.hasMore() {
		return
	}
	var earlier []string
	for variable := range env.leaves {
		set := earlier
		for name := range field(variable, "name").parts {
			earlier = append(earlier, name.Value.Written())
			if mayPassItOn := ofService.MatchString(name.Value.Written()); mayPassItOn {
				set = earlier
			}
		}
		c.checkVariables(field(variable, "value"), set, all.known)
	}
	c.checkVariables(container.get("command"), all.known, all.known)
	c.checkVariables(container.get("args"), all.known, all.known)
}

func (c *checker) checkVariables(texts value, set, all []string) {
	for part := range texts.leaves {
		for _, name := range variablesIn(part) {
			if !slices.Contains(set, name) && !surelyOfService.MatchString(name) {
				c.reportVariable(part, name, set, all)
			}
		}
	}
}

func (c *checker) reportVariable(part *resource.Part, name string, set, all []string) {
	advice := "only the variables that are listed before this one are filled in"
	if !slices.Contains(all, name) {
		near := spelling.Slips(name, set)
		if len(near) != 1 || ofService.MatchString(name) {
			return
		}
		advice = "did you mean $(" + near[0] + ")?"
	}
	problem := c.report(Dangling, part, part.Value.At(), advice, "%s has $(%s), which is not set there", part.Label(), name)
	problem.Outcome = "it is not filled in"
}
