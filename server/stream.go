package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
)

// maxMessageSize leaves room for the largest file that is analysed, however it is escaped.
const maxMessageSize = 64 << 20

// stream frames messages. Unlike the library's, it answers a bad message and reads on.
type stream struct {
	in *bufio.Reader
	// ended is called when the input does.
	ended func()
	// unanswered counts the requests whose replies are not yet written.
	unanswered atomic.Int64
	grace      time.Duration

	out *outbox
}

func newStream(in io.Reader, out io.Writer, grace time.Duration, ended func()) *stream {
	return &stream{in: bufio.NewReaderSize(in, 64<<10), out: &outbox{out: out, ended: ended}, grace: grace, ended: ended}
}

func (s *stream) Read(context.Context) (jsonrpc2.Message, int64, error) {
	for {
		body, err := s.frame()
		var message jsonrpc2.Message
		if err == nil {
			message, err = decodeMessage(body)
		}
		refusal, refused := errors.AsType[*jsonrpc2.Error](err)
		switch {
		case refused:
			s.refuse(body, refusal)
			continue
		case err != nil:
			s.drain() // the connection drops the replies in flight once it sees the end
			s.ended()
			return nil, 0, io.EOF
		}
		if _, isCall := message.(*jsonrpc2.Call); isCall {
			s.unanswered.Add(1)
		}
		return message, int64(len(body)), nil
	}
}

var contentLength = []byte("content-length:")

// frame reads the next body, and passes over those that are too large.
func (s *stream) frame() ([]byte, error) {
	for {
		length, err := s.header()
		if err != nil {
			return nil, err
		}
		if length <= maxMessageSize {
			body := make([]byte, length)
			_, err := io.ReadFull(s.in, body)
			return body, err
		}
		reason := fmt.Sprintf("the message is larger than the limit of %d MB", maxMessageSize>>20)
		s.refuse(nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, reason))
		if _, err := io.CopyN(io.Discard, s.in, length); err != nil {
			return nil, err
		}
	}
}

// header reads up to a body, and gives its length. After a bad header it finds the next good one, wherever in a line that starts.
func (s *stream) header() (int64, error) {
	length := int64(-1)
	sawHeader := false
	for {
		line, err := s.in.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return 0, err
		}
		line = bytes.TrimSpace(line)
		if len(line) == 0 && sawHeader {
			break
		}
		sawHeader = sawHeader || len(line) > 0
		if bytes.Contains(bytes.ToLower(line), contentLength) {
			value := line[bytes.LastIndexByte(line, ':')+1:]
			if length, err = strconv.ParseInt(string(bytes.TrimSpace(value)), 10, 64); err != nil {
				length = -1
			}
		}
	}
	if length < 0 {
		return 0, jsonrpc2.NewError(jsonrpc2.ParseError, "the header has no valid Content-Length")
	}
	return length, nil
}

func decodeMessage(body []byte) (jsonrpc2.Message, error) {
	if !json.Valid(body) {
		return nil, jsonrpc2.NewError(jsonrpc2.ParseError, "the message is not valid JSON")
	}
	message, err := jsonrpc2.DecodeMessage(body)
	if err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the message is not a request, a notification or a response")
	}
	return message, nil
}

// refuse answers a message that cannot be handled, under its id if it has a usable one.
func (s *stream) refuse(body []byte, refusal *jsonrpc2.Error) {
	var message struct{ ID any }
	_ = json.Unmarshal(body, &message) // without one, the id is null
	switch message.ID.(type) {
	case string, float64:
	default:
		message.ID = nil
	}
	reply, _ := json.Marshal(map[string]any{
		"jsonrpc": jsonrpc2.Version, "id": message.ID, "error": map[string]any{"code": refusal.Code, "message": refusal.Message},
	})
	s.out.send(reply)
}

func (s *stream) Write(_ context.Context, message jsonrpc2.Message) (int64, error) {
	body, err := jsonrpc2.EncodeMessage(message)
	if err != nil {
		return 0, err
	}
	// The connection's own messages are of types that it does not export.
	view, _ := jsonrpc2.ScanMessageView(body)
	if view.Kind == jsonrpc2.MessageViewResponseResult || view.Kind == jsonrpc2.MessageViewResponseError {
		defer s.unanswered.Add(-1)
	}
	s.out.send(body)
	return int64(len(body)), nil
}

// drain gives the requests in flight a moment to be answered.
func (s *stream) drain() {
	deadline := time.Now().Add(s.grace)
	for !s.isIdle() && time.Now().Before(deadline) {
		time.Sleep(time.Millisecond)
	}
}

func (s *stream) isIdle() bool { return s.unanswered.Load() <= 0 && s.out.isEmpty() }

func (s *stream) Close() error { return nil }
