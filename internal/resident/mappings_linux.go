package resident

import (
	"fmt"
	"strings"
)

type mapping struct{ start, end uintptr }

// unchangedMappings lists the read-only mappings of a file in which the process has no page of its own,
// so that nothing is lost with them. The description is in the form of Linux's /proc/PID/smaps.
func unchangedMappings(description, file string) []mapping {
	var found []mapping
	var current mapping
	isUnchanged := false
	for line := range strings.Lines(description) {
		switch words := strings.Fields(line); {
		case len(words) < 2:
		case !strings.HasSuffix(words[0], ":"):
			_, err := fmt.Sscanf(words[0], "%x-%x", &current.start, &current.end)
			isUnchanged = err == nil && strings.HasPrefix(words[1], "r-") && strings.HasSuffix(line, " "+file+"\n")
		case words[0] == "Anonymous:" && words[1] != "0", words[0] == "Swap:" && words[1] != "0":
			isUnchanged = false
		case words[0] == "VmFlags:" && isUnchanged:
			found = append(found, current)
		}
	}
	return found
}
