// Package pull downloads the charts, manifests and CRDs that a project uses into the user's cache.
package pull

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"pulumi-k8s-ls/internal/atomicfile"
	"pulumi-k8s-ls/internal/remote"
	"pulumi-k8s-ls/internal/walk"
)

// Item is one thing to download.
type Item interface {
	fmt.Stringer
	place(cache remote.Cache) string
	// isKeptAt reports whether the cache has a sound copy of something that cannot change.
	isKeptAt(path string) bool
	fetch(ctx context.Context, client *Client) ([]byte, error)
}

// Outcome says what became of an item.
type Outcome string

// The outcomes.
const (
	Pulled   Outcome = "pulled"
	UpToDate Outcome = "up to date"
)

// Pull puts an item into the cache. After a failure the cache holds what it held before.
func (c *Client) Pull(ctx context.Context, item Item) (Outcome, error) {
	path := item.place(c.Cache)
	if path == "" {
		return "", errors.New("the user has no cache folder; set XDG_CACHE_HOME")
	}
	if !c.Refresh && item.isKeptAt(path) {
		return UpToDate, nil
	}
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	content, err := item.fetch(ctx, c)
	if errors.Is(err, context.DeadlineExceeded) {
		return "", fmt.Errorf("it took more than %s; see --timeout", c.Timeout)
	}
	if err != nil {
		return "", err
	}
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return UpToDate, nil
	}
	if err := save(ctx, path, content); err != nil {
		return "", fmt.Errorf("cannot write to %s: %w", filepath.Dir(path), walk.Cause(err))
	}
	return Pulled, nil
}

func save(ctx context.Context, path string, content []byte) error {
	_, release := atomicfile.HoldSignals(ctx)
	defer release()
	// Charts behind a login are the user's alone.
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, content)
}
