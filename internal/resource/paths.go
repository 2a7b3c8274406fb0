package resource

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/walk"
)

// Path is a file or a folder that a program or a kustomization names.
type Path struct {
	// Node is where it is written, and Last the text that it ends with. That may be absent.
	Node *syntax.Node
	Last eval.View
	// Written is the path as a message shows it.
	Written   string
	Wanted    Wanted
	Target    string
	IsMissing bool
	// Slip is set if some name in a missing path is a near miss of one that is there.
	Slip *Slip
	// Instead says what is there in the place of a missing path, if anything is.
	Instead Instead
	// Resource stands for the call that names it.
	Resource *Resource

	value eval.View
	// entry is how a kustomization writes it, which may be after a key.
	entry string
}

// Wanted is what is looked for at a path, as a message names it.
type Wanted string

// The things that a program loads.
const (
	wantedFile                Wanted = "file"
	wantedMatch               Wanted = "file that matches"
	wantedChart               Wanted = "chart"
	wantedKustomization       Wanted = "kustomization"
	wantedFileOrKustomization Wanted = "file or kustomization"
)

// MayBeKustomization reports whether a folder would do if it had a kustomization.
func (w Wanted) MayBeKustomization() bool {
	return w == wantedKustomization || w == wantedFileOrKustomization
}

// Instead is the wrong sort of thing at a path.
type Instead int

// The sorts.
const (
	NothingInstead Instead = iota
	FolderInstead
	FileInstead
	// MatchesInstead means that it is a pattern, given to a call that takes none.
	MatchesInstead
	// RicherMatchesInstead means that it is a pattern of a sort that the call does not take.
	RicherMatchesInstead
)

func (f *follower) insteadAt(path string) Instead {
	if f.files.IsFile(path) {
		return FileInstead
	}
	if f.isThere(path) {
		return FolderInstead
	}
	switch matches, _ := f.matching(path); {
	case matches == nil:
		return NothingInstead
	case f.send.classes[0].isGroup():
		return RicherMatchesInstead
	}
	return MatchesInstead
}

// Slip is a name in a path, and the one that was probably meant.
type Slip struct {
	Written, Meant string
	// below is the number of names that follow it.
	below int
}

// In mends the name in the path, or in an end of it. It is empty if that does not have the name.
func (s Slip) In(path string) string {
	names := strings.Split(path, "/")
	at := len(names) - 1 - s.below
	if strings.HasSuffix(path, "/") {
		at--
	}
	if at < 0 || names[at] != s.Written {
		return ""
	}
	names[at] = s.Meant
	return strings.Join(names, "/")
}

func (f *follower) isThere(path string) bool {
	return f.files.IsFile(path) || slices.Contains(f.files.Entries(filepath.Dir(path)), filepath.Base(path))
}

// locate gives the absolute path that a value names. It is empty if that is not known, which is then noted.
func (f *follower) locate(value eval.View, wanted Wanted) (found Path) {
	path, last, known := value.Path()
	switch {
	case !known:
		f.noteComputed(value, "a "+string(wanted), "its path is computed")
		return Path{}
	case !filepath.IsAbs(path) && f.folder == "":
		f.unread(value, filepath.ToSlash(path), "no Pulumi project says where the path starts")
		return Path{}
	}
	found = Path{Node: value.At(), Last: last, Written: filepath.ToSlash(path), Wanted: wanted, Target: filepath.Clean(path), value: value}
	if !filepath.IsAbs(path) {
		found.Target = filepath.Join(f.folder, path)
	} else if relative, err := filepath.Rel(f.folder, path); err == nil {
		found.Written = filepath.ToSlash(relative)
	}
	if at := last.At(); at != nil && value.At() != nil && at.Statement.Path == value.At().Statement.Path {
		found.Node = at
	}
	found.Resource = f.send.asCaller()
	found.Resource.presence = value
	return found
}

// existing is the absolute path that a value names, if what is wanted is there. Otherwise it is empty.
func (f *follower) existing(value eval.View, wanted Wanted, isWanted func(path string) bool) string {
	found := f.locate(value, wanted)
	switch {
	case found.Target == "":
		return ""
	case !isWanted(found.Target):
		f.noteMissing(found)
		return ""
	}
	f.noteFound(found)
	return found.Target
}

// noteFound adds a path that is there to those of the call.
func (f *follower) noteFound(path Path) { f.named.paths = append(f.named.paths, path) }

// noteMissing says that a path is missing only if nothing may yet put it there.
func (f *follower) noteMissing(path Path) {
	path.IsMissing, path.Slip, path.Instead = true, f.slipIn(path.Target), f.insteadAt(path.Target)
	if excuse := f.excuseFor(path); excuse != "" {
		f.unread(path.value, path.Written, excuse)
		return
	}
	f.named.paths = append(f.named.paths, path)
}

// excuseFor says why a path that is not there may be right all the same. It is empty if nothing speaks for that.
func (f *follower) excuseFor(path Path) string {
	written, _, _ := path.value.Path()
	isOutsideProject := f.folder != "" && !walk.Contains(f.folder, f.Path())
	mayRunAsCopy := isOutsideProject || f.files.IsCompiled(f.Path())
	isOnAnotherMachine := filepath.IsAbs(written) && !path.value.IsPath() && !walk.Contains(filepath.Dir(f.folder), path.Target)
	mayBeWritten := path.Slip == nil && (f.isUsedElsewhere(path.value) || f.mayBeMade(path.Target))
	switch {
	case path.value.IsFilled():
		return "a stack's name or settings lead there, and it is not there"
	case path.Slip == nil && f.isInNoStack(path.value):
		return "it is not there, and no stack's settings lead to it"
	case f.isGuess && !filepath.IsAbs(written):
		return "it is not beside the program, and no Pulumi project says where the path starts"
	case path.Slip == nil && path.value.IsPath() && mayRunAsCopy:
		return "it is not there, and the program may run as a compiled copy in another folder"
	case isOnAnotherMachine || mayBeWritten || f.isFilledLater(path.Target):
		return "it is not there, and may be made before or while the program runs"
	}
	return ""
}

// isFilledLater reports whether git ignores a path, or it lies in an empty folder, as that of a submodule is in a plain checkout.
func (f *follower) isFilledLater(path string) bool {
	nearest := path
	for !f.isThere(nearest) && nearest != filepath.Dir(nearest) {
		nearest = filepath.Dir(nearest)
	}
	isEmpty := !slices.ContainsFunc(f.files.Entries(nearest), func(name string) bool { return name[0] != '.' })
	return isEmpty && !f.files.IsFile(nearest) || f.files.IsIgnored(path)
}

// isUsedElsewhere reports whether other code reads a path too, as it does to test for the file or to write it.
func (f *follower) isUsedElsewhere(value eval.View) bool {
	_, last, _ := value.Path()
	mayNeverBeLoaded := !value.IsAlwaysThere() && value.Unsure()
	ownName := f.send.node.Argument(0)
	return f.IsReadElsewhere(value, ownName) || f.isSpeltTwice(last) || mayNeverBeLoaded || mayBeMissed(value.At())
}

// mayBeMade reports whether code out of sight is handed a path, or a missing one above it, below it or among its matches.
func (f *follower) mayBeMade(target string) bool {
	return slices.ContainsFunc(f.PathsHandedOn, func(handed string) bool {
		handed = walk.Absolute(f.folder, handed)
		matches, _ := doublestar.PathMatch(target, handed)
		isRelated := matches || walk.Contains(handed, target) || walk.Contains(target, handed)
		return handed == target || isRelated && !f.isThere(handed)
	})
}

// mayBeMissed reports whether a path is written in a try that goes on after a failure.
func mayBeMissed(path *syntax.Node) bool {
	if path == nil || path.Enclosing(syntax.Try) == nil {
		return false
	}
	return slices.ContainsFunc(path.Enclosing(syntax.Try).Items, func(handler *syntax.Node) bool {
		return !handler.HoldsKind(syntax.Raise)
	})
}

// isSpeltTwice reports whether another string in the same file ends with a path's last name.
func (f *follower) isSpeltTwice(last eval.View) (found bool) {
	own := last.Literal()
	written, _ := last.Text()
	if own == nil || f.Source(own.Statement.Path) == nil || strings.ContainsAny(written, wildcards) || path.Ext(written) == "" {
		return false
	}
	endsWithName := regexp.MustCompile(`(^|[^\w.-])` + regexp.QuoteMeta(path.Base(written)) + `$`)
	f.Source(own.Statement.Path).Walk(func(node *syntax.Node) {
		isTwin := node != own && node.Is(syntax.String) && endsWithName.MatchString(node.Text)
		found = found || isTwin && node.Enclosing(syntax.Call) != f.send.node
	})
	return found
}

// slipIn finds the first name in a path that is not there, if it is a near miss of one that is.
func (f *follower) slipIn(path string) *Slip {
	for below := 0; filepath.Dir(path) != path; below++ {
		names, written := f.files.Entries(filepath.Dir(path)), filepath.Base(path)
		if len(names) == 0 {
			path = filepath.Dir(path)
			continue
		}
		near := spelling.Closest(written, names, spelling.Near)
		if near == nil {
			near = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !spelling.IsSwap(written, name) })
		}
		if len(near) != 1 || slices.Contains(names, written) || spelling.DifferInDigits(written, near[0]) {
			return nil
		}
		return &Slip{written, near[0], below}
	}
	return nil
}
