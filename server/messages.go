package server

import (
	"strings"

	"go.lsp.dev/protocol"

	"pulumi-k8s-ls/handlers"
	"pulumi-k8s-ls/internal/text"
)

// showOnce shows a message to the user, unless it has been shown before.
func (s *server) showOnce(level protocol.MessageType, message string) {
	if _, wasShown := s.shown.LoadOrStore(message, true); !wasShown {
		s.say(level, message)
	}
}

func (s *server) say(level protocol.MessageType, message string) {
	s.log.Print(text.Printable(message))
	s.notify("window/showMessage", &protocol.ShowMessageParams{Type: level, Message: handlers.Source + ": " + text.Printable(message)})
}

func (s *server) showProblems(problems []error) {
	for _, problem := range problems {
		s.showOnce(protocol.MessageTypeError, problem.Error()+" (carrying on without it)")
	}
}

// forgetShown lets a file's problems be shown again, now that somebody has tried to mend it.
func (s *server) forgetShown(path string) {
	for key := range s.shown.Range {
		if message, _ := key.(string); strings.HasPrefix(message, path+":") {
			s.shown.Delete(message)
		}
	}
}
