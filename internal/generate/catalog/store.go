package main

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// store finds the git directory that holds a source's commit.
type store struct {
	// cache is the folder that commits are fetched into.
	cache string
	// local, if set, is a pattern for existing git directories, and nothing is fetched.
	local string
}

func (s store) open(source source) (revision, error) {
	owner, name := path.Base(path.Dir(source.repository)), strings.TrimSuffix(path.Base(source.repository), ".git")
	if s.local != "" {
		return revision{strings.NewReplacer("{owner}", owner, "{name}", name).Replace(s.local), source.commit}, nil
	}
	if s.cache == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return revision{}, err
		}
		s.cache = filepath.Join(userCache, "pulumi-k8s-ls", "catalog-sources")
	}
	rev := revision{filepath.Join(s.cache, owner, name+".git"), source.commit}
	return rev, rev.fetch(source.repository)
}
