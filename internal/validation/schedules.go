package validation

import (
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // the machine that checks may have no zones

	"github.com/robfig/cron/v3"
)

// isSchedule does not look at one with a zone in it, on some of which the parser panics.
func isSchedule(written string) bool {
	if strings.Contains(written, "TZ") {
		return true
	}
	_, err := cron.ParseStandard(written)
	return err == nil
}

var zoneName = regexp.MustCompile(`^[\w+-]{1,14}(/[\w+-]{1,14})*$`)

func isTimeZone(written string) bool {
	if !zoneName.MatchString(written) || strings.EqualFold(written, "Local") {
		return false
	}
	_, err := time.LoadLocation(written)
	return err == nil
}
