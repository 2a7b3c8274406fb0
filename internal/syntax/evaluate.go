package syntax

import (
	"regexp"
	"strconv"
	"strings"
)

// Text evaluates a string that is known from the file alone.
func Text(node *Node) (string, bool) { return new(resolver).text(node) }

func (r *resolver) text(node *Node) (string, bool) {
	if node == nil || !r.enter() {
		return "", false
	}
	defer r.leave()
	switch node = r.resolve(node); node.Kind {
	case String:
		return node.Text, true
	case Join:
		return r.join(node.Items, "")
	case Call:
		return r.textOfCall(node)
	}
	return "", false
}

func (r *resolver) join(parts []*Node, separator string) (string, bool) {
	texts, length := make([]string, len(parts)), 0
	for i, part := range parts {
		var ok bool
		texts[i], ok = r.text(part)
		if length += len(texts[i]) + len(separator); !ok || length > MaxStringLength {
			return "", false
		}
	}
	return strings.Join(texts, separator), true
}

func (r *resolver) textOfCall(call *Node) (string, bool) {
	receiver, method := call.Method()
	switch {
	case method == "join" && len(call.Items) == 1:
		separator, list := receiver, r.resolve(call.Items[0])
		if !list.Is(List) {
			separator, list = list, r.resolve(receiver)
		}
		if between, ok := r.text(separator); ok && list.Is(List) && !Changed(list) {
			return r.join(list.Items, between)
		}
	case method == "format" || method == Percent:
		return r.format(call)
	}
	return "", false
}

// Percent is the method that stands for the % operator on a string.
const Percent = "%"

var (
	braceField   = regexp.MustCompile(`\{[^{}]*\}|[{}]`)
	percentField = regexp.MustCompile(`%.?`)
)

// format fills the plain fields of a format string: {}, {0}, {name} and %s.
func (r *resolver) format(call *Node) (string, bool) {
	template, known := r.text(call.Head.Head)
	pattern, next := braceField, 0
	if call.Head.Text == Percent {
		pattern = percentField
	}
	filled := pattern.ReplaceAllStringFunc(template, func(field string) string {
		name := strings.Trim(field, "{}")
		var argument *Node
		if position, err := strconv.Atoi(name); err == nil {
			argument = call.Argument(position)
		} else if field == "{}" || field == "%s" {
			argument, next = call.Argument(next), next+1
		} else {
			argument = r.fields(call.Value).Get(name).Value
		}
		value, ok := r.text(argument)
		if known = known && ok && len(value) <= MaxStringLength; !known {
			return ""
		}
		return value
	})
	return filled, known && len(filled) <= MaxStringLength
}
