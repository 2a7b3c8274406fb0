package server

import (
	"fmt"
	"io"
	"sync"
)

// maxUnread bounds what waits for a client that has stopped reading. Past it, the server gives that client up.
const maxUnread = 256 << 20

// outbox writes in the background, so that a client which does not read holds up nothing, not even the server's end.
type outbox struct {
	out io.Writer
	// ended is called when the client can take no more.
	ended func()

	mu        sync.Mutex
	waiting   []byte
	isWriting bool
}

func (o *outbox) send(body []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.waiting) > maxUnread {
		o.ended()
		return
	}
	o.waiting = append(fmt.Appendf(o.waiting, "Content-Length: %d\r\n\r\n", len(body)), body...)
	if !o.isWriting {
		o.isWriting = true
		go o.flush()
	}
}

func (o *outbox) flush() {
	for data := o.take(); data != nil; data = o.take() {
		if _, err := o.out.Write(data); err != nil {
			o.ended()
		}
	}
}

func (o *outbox) take() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	data := o.waiting
	o.waiting = nil
	o.isWriting = data != nil
	return data
}

func (o *outbox) isEmpty() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return !o.isWriting
}
