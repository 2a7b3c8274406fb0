package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
)

// revision is one commit in a git directory. No work tree is needed.
type revision struct{ gitDir, commit string }

// fetch brings the commit, without its history, unless an earlier run has.
func (r revision) fetch(address string) error {
	// Git writes the ref last, so an interrupted fetch is never taken for a whole one.
	ref := "refs/pinned/" + r.commit
	if _, err := r.git("show-ref", "--verify", ref); err == nil {
		return nil
	}
	if err := os.MkdirAll(r.gitDir, 0o755); err != nil {
		return err
	}
	if _, err := r.git("init", "--bare"); err != nil {
		return err
	}
	_, err := r.git("fetch", "--depth=1", "--no-tags", "--", address, r.commit+":"+ref)
	return err
}

// files lists the YAML and JSON files that the patterns match, themselves or through a folder above them.
// A pattern that matches nothing is an error: the maker has moved its CRDs.
func (r revision) files(patterns []string) ([]string, error) {
	listing, err := r.git("ls-tree", "-r", "-z", "--name-only", r.commit)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, pattern := range patterns {
		before := len(files)
		for file := range strings.SplitSeq(string(listing), "\x00") {
			if slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(file)) && matches(pattern, file) {
				files = append(files, file)
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("no YAML or JSON file matches %q", pattern)
		}
	}
	return files, nil
}

func matches(pattern, file string) bool {
	for ; file != "."; file = path.Dir(file) {
		if matched, _ := path.Match(pattern, file); matched { // a malformed pattern matches nothing, which is reported
			return true
		}
	}
	return false
}

func (r revision) read(file string) ([]byte, error) {
	return r.git("cat-file", "blob", r.commit+":"+file)
}

func (r revision) git(arguments ...string) ([]byte, error) {
	command := exec.Command("git", append([]string{"--git-dir", r.gitDir}, arguments...)...)
	// A repository that has gone must fail, not ask for a password.
	command.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0")
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s: %w: %s", arguments[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return output, nil
}
