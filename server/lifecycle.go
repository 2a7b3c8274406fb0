package server

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

type initializeParams struct {
	ProcessID             int
	RootURI               string
	WorkspaceFolders      []workspaceFolder
	InitializationOptions json.RawMessage
	Capabilities          clientCapabilities
}

func (s *server) initialize(raw json.RawMessage) (answer, error) {
	var params initializeParams
	// Lua sends [] for an empty table. The decoder passes over a field of the wrong type and fills the rest.
	err := json.Unmarshal(raw, &params)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field == "" {
		return nil, invalidParams("initialize takes an object")
	}
	if len(params.WorkspaceFolders) == 0 && params.RootURI != "" {
		params.WorkspaceFolders = []workspaceFolder{{params.RootURI}}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase = running
	s.client = params.Capabilities.client()
	s.can = params.Capabilities.abilities()
	s.settings = ownSection(params.InitializationOptions)
	s.addFolders(params.WorkspaceFolders)
	s.followProcess(params.ProcessID)
	return func(context.Context) any { return s.capabilities(params.Capabilities.encoding()) }, nil
}

func (s *server) initialized(json.RawMessage) (answer, error) {
	// Calling the client from here would block the reading of its answer.
	go s.watchFiles()
	go s.pullSettings()
	go s.poll()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unopened.lastEdit = time.Now() // the documents that are about to be opened go first
	s.sweepSoon()
	return nil, nil
}

func (s *server) shutdown(json.RawMessage) (answer, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase = stopping
	return nil, nil
}
