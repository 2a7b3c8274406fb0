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

// repository is a git directory. No work tree is needed.
type repository struct {
	gitDir string
	// name is owner/repository.
	name string
}

// fetch brings some refs, unless an earlier run has left the mark of having done so.
func (r repository) fetch(arguments ...string) error {
	// The mark is written last, so an interrupted fetch is never taken for a whole one.
	if _, err := r.git("config", "--get", "catalog.fetched"); err == nil {
		return nil
	}
	if err := os.MkdirAll(r.gitDir, 0o755); err != nil {
		return err
	}
	for _, step := range [][]string{{"init", "--bare"}, append([]string{"fetch"}, arguments...), {"config", "catalog.fetched", "true"}} {
		if _, err := r.git(step...); err != nil {
			return err
		}
	}
	return nil
}

func (r repository) tags() ([]string, error) { return r.words("tag", "--list") }

// changesOf lists the commits that change a file, on any branch or tag, the oldest first.
func (r repository) changesOf(file string) ([]string, error) {
	return r.words("log", "--reverse", "--format=%H", "--diff-filter=AM", "--branches", "--tags", "--", file)
}

func (r repository) words(arguments ...string) ([]string, error) {
	output, err := r.git(arguments...)
	return strings.Fields(string(output)), err
}

func (r repository) git(arguments ...string) ([]byte, error) {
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

// revision is one commit, or a tag.
type revision struct {
	repository
	commit string
}

type file struct{ path, blob string }

// files is anyFiles for patterns that must each match: if one does not, the maker has moved its CRDs.
func (r revision) files(patterns []string) ([]file, error) {
	files, err := r.anyFiles(patterns)
	if err != nil {
		return nil, err
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(files, func(one file) bool { return matches(pattern, one.path) }) {
			return nil, fmt.Errorf("no YAML or JSON file matches %q", pattern)
		}
	}
	return files, nil
}

// anyFiles lists the YAML and JSON files that the patterns match, themselves or through a folder above them.
func (r revision) anyFiles(patterns []string) ([]file, error) {
	var files []file
	for _, pattern := range patterns {
		plain, _, isGlob := strings.Cut(pattern, "*")
		if isGlob {
			plain = path.Dir(plain + "x")
		}
		listing, err := r.git("ls-tree", "-r", "-z", r.commit, "--", plain)
		if err != nil {
			return nil, err
		}
		for line := range strings.SplitSeq(string(listing), "\x00") {
			about, name, _ := strings.Cut(line, "\t")
			if slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)) && matches(pattern, name) {
				files = append(files, file{name, about[strings.LastIndex(about, " ")+1:]})
			}
		}
	}
	return files, nil
}

// address is where GitHub serves a file of a tag, after its host.
func (r revision) address(one file) string { return path.Join(r.name, r.commit, one.path) }

func matches(pattern, file string) bool {
	for ; file != "."; file = path.Dir(file) {
		if matched, _ := path.Match(pattern, file); matched { // a malformed pattern matches nothing, which is reported
			return true
		}
	}
	return false
}

func (r revision) read(one file) ([]byte, error) {
	data, err := r.git("cat-file", "blob", one.blob)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", one.path, err)
	}
	return data, nil
}
