package server

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// followProcess stops the server when the editor dies while something else keeps the pipes open.
func (s *server) followProcess(id int) {
	if id <= 0 {
		return
	}
	editor, err := os.FindProcess(id)
	if err != nil {
		return
	}
	if runtime.GOOS == "windows" { // there, any process can be waited for
		go func() {
			if _, err := editor.Wait(); err == nil {
				s.stop()
			}
		}()
		return
	}
	if !isGone(editor) { // from inside a container, a live editor looks gone
		go s.stopAfter(editor)
	}
}

func isGone(process *os.Process) bool {
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

func (s *server) stopAfter(editor *os.Process) {
	for !isGone(editor) {
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(pollInterval):
		}
	}
	s.stop()
}
