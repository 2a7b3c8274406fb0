package server

import (
	"runtime"
	"runtime/metrics"
	"time"
)

// betweenKeys is shorter than the time from one keystroke to the next. Garbage that is collected then
// is not collected during an answer, and does not pile up.
const betweenKeys = 20 * time.Millisecond

// collectSoon is called with the server's lock held, each time that a document's diagnostics are done.
func (s *server) collectSoon() {
	if s.collection == nil {
		s.collection = time.AfterFunc(betweenKeys, collectIfGrown)
	} else {
		s.collection.Reset(betweenKeys)
	}
}

// collectIfGrown waits for a quarter more than the last collection left, so a large heap is not gone through for little.
func collectIfGrown() {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(samples)
	live, held := samples[0].Value.Uint64(), samples[1].Value.Uint64()
	if held > live+live/4 {
		runtime.GC()
	}
}
