// Package project reads what is on disk around a program: its settings, SDK, provider schema, CRDs and cluster snapshot.
//
// It only reads the workspace, and runs nothing that the workspace names.
package project

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/source/snapshot"
	"pulumi-k8s-ls/internal/walk"
)

// Options are what a Workspace is told.
type Options struct {
	// Flags override every settings file.
	Flags Settings
	// Rules lists the names that a settings file may give a severity.
	Rules []string
	// Changed, if set, moves slow work into the background, and is called when that has a new result.
	Changed func()
	// Searching, if set, is told of each search for CRDs, and returns what to call when it ends.
	Searching func(root string) (done func())
	// Notice, if set, is told once of each thing that failed without harm.
	Notice func(message string)
}

// Workspace remembers what it has read for as long as the files stay the same. It is safe for concurrent use.
type Workspace struct {
	Options
	settings    fileCache[settingsFile]
	schemas     fileCache[*index.Provider]
	snapshots   fileCache[cluster]
	sdks        fileCache[*index.SDK]
	pulumiFiles fileCache[*pulumifile.File]
	crdFiles    fileCache[[]index.Definition]

	outside Outside
	noticed sync.Map
	// changes counts the announced changes that matter.
	changes atomic.Int64

	mu        sync.Mutex
	searches  map[string]*search
	trees     map[string]job[*crdSet]
	providers map[string]job[*index.Provider]
	// extenders lists, for each path, the settings files on disk that have been seen to extend it.
	extenders map[string][]string
}

// NewWorkspace makes a workspace that has read nothing yet.
func NewWorkspace(options Options) *Workspace {
	w := &Workspace{
		Options:   options,
		searches:  map[string]*search{},
		trees:     map[string]job[*crdSet]{},
		providers: map[string]job[*index.Provider]{},
		extenders: map[string][]string{},
	}
	w.outside.workspace = w
	return w
}

// Origin says who chose the target release.
type Origin string

// The origins, from the strongest.
const (
	FromFlag     Origin = "flag"
	FromFile     Origin = "file"
	FromEditor   Origin = "editor"
	FromSnapshot Origin = "snapshot"
	FromDefault  Origin = "default"
)

// Project is everything that applies to the programs of one language in one folder.
type Project struct {
	Settings
	Folder string
	// Target is the newest of the targets. TargetFile is the settings file or the snapshot that names them, if one does.
	Target       index.Target
	TargetFile   string
	TargetOrigin Origin
	// SettingsFile and SnapshotFile are empty if there is none.
	SettingsFile, SnapshotFile string
	Snapshot                   *snapshot.File
	SDK                        lang.InstalledSDK
	// SearchRoot is where CRDs are looked for.
	SearchRoot string
	// Problems are the files that are in the way and could not be used. Each is a FileError.
	Problems []error

	workspace *Workspace
	language  *lang.Language
	cluster   *index.Cluster
	schema    *index.Provider
}

// Place says where a program is, and what its editor or the command line knows of its surroundings.
type Place struct {
	// Folder is absolute. It is empty for a document that has never been saved, outside any workspace.
	Folder   string
	Language *lang.Language
	// Top is the workspace folder or the working directory, in case nothing else marks the project's extent.
	Top    string
	Editor Settings
}

// Open reads the small files that apply at a place. The rest waits for Index.
func (w *Workspace) Open(place Place) *Project {
	p := &Project{Folder: place.Folder, workspace: w, language: place.Language}
	file, problems := w.SettingsFor(place.Folder)
	p.SettingsFile = file.File()
	p.Problems = problems
	p.Settings = w.Flags.over(file).over(place.Editor)
	p.SnapshotFile = walk.Nearest(place.Folder, snapshot.FileName)
	if p.SnapshotFile != "" {
		saved, err := w.snapshots.load(p.SnapshotFile, readSnapshot)
		p.Snapshot, p.cluster = saved.file, saved.layer
		p.note(p.SnapshotFile, err)
	}
	if p.Schema != "" {
		schema, err := w.schemas.load(p.Schema, readSchema)
		p.schema = schema
		if err != nil {
			p.note(p.Schema, fmt.Errorf("%w (it is named as the schema)", err))
		}
	}
	p.chooseTarget(w.Flags, file)
	p.SDK = findSDK(place.Folder, place.Language)
	p.SearchRoot = searchRoot(place, p.SettingsFile)
	return p
}

func (p *Project) note(path string, err error) {
	if err != nil {
		p.Problems = append(p.Problems, &FileError{path, err})
	}
}

// FileError is a file that could not be used.
type FileError struct {
	Path string
	Err  error
}

func (e *FileError) Error() string { return fmt.Sprintf("%s: %v", e.Path, e.Err) }

func (e *FileError) Unwrap() error { return e.Err }

func (p *Project) chooseTarget(flags, file Settings) {
	switch {
	case flags.Targets != nil:
		p.TargetOrigin = FromFlag
	case file.Targets != nil:
		p.TargetOrigin = FromFile
		p.TargetFile = file.targetsFile
	case p.Targets != nil:
		p.TargetOrigin = FromEditor
	case p.Snapshot != nil && p.Snapshot.Release != 0:
		p.TargetOrigin = FromSnapshot
		p.TargetFile = p.SnapshotFile
		p.Targets = []index.Release{p.Snapshot.Release}
	default:
		p.TargetOrigin = FromDefault
		p.Targets = []index.Release{index.DefaultTarget.Release}
	}
	p.Target = index.Target{Release: slices.Max(p.Targets), Stated: p.TargetOrigin != FromDefault}
}

// TargetNames lists the targets as they are written.
func (p *Project) TargetNames() (names []string) {
	for _, release := range p.Targets {
		names = append(names, release.String())
	}
	return names
}

// Index stacks the project's layers. With Changed set it never waits, and has what is ready.
// The errors are those of the CRD files that the settings name.
func (p *Project) Index() (*index.Index, []error) {
	w := p.workspace
	sources := index.Sources{Provider: p.schema, Cluster: p.cluster}
	if p.SDK.Folder != "" {
		sources.SDK = func() *index.SDK {
			sdk, _ := w.sdks.load(p.SDK.Manifest, func(string) (*index.SDK, error) { return readSDK(p.SDK), nil })
			return sdk
		}
		if p.Schema == "" {
			sources.Provider = w.provider(p.SDK.Version)
		}
	}
	found := w.search(p.SearchRoot, p.CRDs)
	awaitsNamed, awaitsSearch := found.named.IsPending(), found.all.IsPending()
	sources.Pending = awaitsNamed || awaitsSearch
	named := found.named.Result()
	sources.CRDs = func() *index.Layer { return found.layer(p.Folder) }
	return index.New(sources).At(slices.Collect(maps.Values(p.Operators))), named.problems
}

// Validate lists what is wrong with the files that the settings name, without searching for any other.
func (p *Project) Validate() []error {
	named := p.workspace.search(p.SearchRoot, p.CRDs).named.Result()
	return slices.Concat(p.Problems, named.problems)
}

// Definitions lists the project's own CRDs that apply in its folder.
func (p *Project) Definitions() []*index.Kind {
	return p.workspace.search(p.SearchRoot, p.CRDs).layer(p.Folder).Kinds()
}

func (w *Workspace) notice(message string) {
	if _, isKnown := w.noticed.LoadOrStore(message, true); !isKnown && w.Notice != nil {
		w.Notice(message)
	}
}
