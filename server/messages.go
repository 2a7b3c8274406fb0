package server

import (
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/text"
)

// showOnce shows a message to the user, unless it has been shown before.
func (s *server) showOnce(level protocol.MessageType, message string) {
	s.mu.Lock()
	shown := s.shown[message]
	s.shown[message] = true
	s.mu.Unlock()
	if !shown {
		s.log.Print(text.Printable(message))
		s.notify("window/showMessage", &protocol.ShowMessageParams{Type: level, Message: handlers.Source + ": " + text.Printable(message)})
	}
}

// longEnough is how long a search runs before it is worth showing.
const longEnough = 500 * time.Millisecond

var searches atomic.Int64

// searching shows the progress of a search for CRDs, if that turns out to be long.
func (s *server) searching(root string) (done func()) {
	finished := make(chan struct{})
	timer := time.AfterFunc(longEnough, func() {
		token := fmt.Sprint("search-", searches.Add(1))
		if !s.can.progress {
			return
		}
		if _, err := s.conn.Call(s.ctx, "window/workDoneProgress/create", map[string]string{"token": token}, nil); err != nil {
			return
		}
		progress := func(value map[string]string) { s.notify("$/progress", map[string]any{"token": token, "value": value}) }
		progress(map[string]string{"kind": "begin", "title": "Looking for CRDs", "message": root})
		<-finished
		progress(map[string]string{"kind": "end"})
	})
	return func() {
		timer.Stop()
		close(finished)
	}
}

func (s *server) showProblems(problems []error) {
	for _, problem := range problems {
		s.showOnce(protocol.MessageTypeError, problem.Error()+" (carrying on without it)")
	}
}

// forgetShown lets a file's problems be shown again, now that somebody has tried to mend it.
func (s *server) forgetShown(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for message := range s.shown {
		if strings.HasPrefix(message, path+":") {
			delete(s.shown, message)
		}
	}
}
