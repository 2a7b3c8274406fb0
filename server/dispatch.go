package server

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
)

const requestCancelled jsonrpc2.Code = -32800

// method handles a message in the order of arrival. For a request it returns the rest of the work, which runs
// beside later messages and so must have taken all that it needs.
type method func(params json.RawMessage) (answer, error)

type answer func(context.Context) any

// handle never returns an error for a notification, since that would end the connection.
func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	isCall, name := request.IsCall(), request.Method()
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, s.recovered(cause)
		}
		if err != nil && !isCall {
			s.log.Printf("%s: %v", name, err)
			result, err = nil, nil
		}
	}()
	run, err := s.admit(name, isCall)
	if run == nil {
		return nil, err
	}
	later, err := run(json.RawMessage(request.Params()))
	if later == nil || !isCall {
		return nil, err
	}
	work, done := s.track(request.ID())
	defer done()
	jsonrpc2.Async(ctx)
	result = later(work)
	if work.Err() != nil {
		return nil, jsonrpc2.NewError(requestCancelled, "the request was cancelled")
	}
	return result, nil
}

func (s *server) recovered(cause any) error {
	s.log.Printf("panic: %v\n%s", cause, debug.Stack())
	return jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal error: ", cause))
}

// admit finds the method, if the lifecycle allows it now.
func (s *server) admit(name string, isCall bool) (method, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case name == "exit":
	case s.phase == starting && (name != "initialize" || !isCall):
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case s.phase == running && name == "initialize":
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case s.phase == stopping:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case s.methods[name] == nil && isCall:
		return nil, jsonrpc2.NewError(jsonrpc2.MethodNotFound, fmt.Sprintf("unknown method %q", name))
	}
	return s.methods[name], nil
}

// track makes a request's own context. The library's are pooled, and must not outlive a handler.
func (s *server) track(id jsonrpc2.ID) (context.Context, func()) {
	ctx, cancel := context.WithCancel(context.Background())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancels[id] = cancel
	return ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.cancels, id)
		cancel()
	}
}

func (s *server) cancel(params struct{ ID any }) {
	var id jsonrpc2.ID
	switch value := params.ID.(type) {
	case string:
		id = jsonrpc2.NewStringID(value)
	case float64:
		id = jsonrpc2.NewNumberID(int64(value))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.cancels[id]; cancel != nil {
		cancel()
	}
}

func notification[T any](handle func(T)) method {
	return func(raw json.RawMessage) (answer, error) {
		params, err := decode[T](raw)
		if err == nil {
			handle(params)
		}
		return nil, err
	}
}

// decode uses the standard library and the server's own types. The protocol package would respell URIs,
// and take a bad range for a whole new text.
func decode[T any](raw json.RawMessage) (params T, err error) {
	if len(raw) == 0 || string(raw) == "[]" {
		return params, nil
	}
	if err := json.Unmarshal(raw, &params); err != nil {
		return params, invalidParams(err.Error())
	}
	return params, nil
}

func invalidParams(reason string) error { return jsonrpc2.NewError(jsonrpc2.InvalidParams, reason) }
