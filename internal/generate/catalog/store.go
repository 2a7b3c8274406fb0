package main

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// store finds the git directories of the sources.
type store struct {
	// cache is the folder that they are fetched into.
	cache string
	// local, if set, is a pattern for existing git directories, and nothing is fetched.
	local string
}

// fetching is held while git writes, since two operators may share a repository.
var fetching sync.Mutex

// whole gives a repository with its history and its tags.
func (s store) whole(address string) (repository, error) {
	return s.open(address, "whole", "--", address, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")
}

// commit gives one commit, without its history.
func (s store) commit(address, hash string) (revision, error) {
	repo, err := s.open(address, hash, "--depth=1", "--no-tags", "--", address, hash+":refs/pinned/"+hash)
	return revision{repo, hash}, err
}

func (s store) open(address, part string, fetchArguments ...string) (repository, error) {
	owner, name := path.Base(path.Dir(address)), strings.TrimSuffix(path.Base(address), ".git")
	if s.local != "" {
		return repository{strings.NewReplacer("{owner}", owner, "{name}", name).Replace(s.local), owner + "/" + name}, nil
	}
	if s.cache == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return repository{}, err
		}
		s.cache = filepath.Join(userCache, "pulumi-k8s-ls", "catalog-sources")
	}
	fetching.Lock()
	defer fetching.Unlock()
	repo := repository{filepath.Join(s.cache, owner, name, part+".git"), owner + "/" + name}
	return repo, repo.fetch(fetchArguments...)
}
