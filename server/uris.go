package server

import (
	"net/url"
	"path/filepath"
	"runtime"
	"strings"

	"go.lsp.dev/uri"
)

// pathOf is the file behind a URI, or empty.
func pathOf(address string) string {
	platform := uri.PlatformPOSIX
	if runtime.GOOS == "windows" {
		platform = uri.PlatformWindows
	}
	if path := pathOn(platform, address); path != "" {
		return filepath.Clean(path)
	}
	return ""
}

func pathOn(platform uri.Platform, address string) string {
	parsed, err := uri.Parse(address)
	if err != nil {
		return ""
	}
	hasScheme := strings.Contains(address, ":")
	if !hasScheme || !strings.EqualFold(parsed.Scheme(), "file") {
		return ""
	}
	if strings.EqualFold(parsed.Authority(), "localhost") {
		parsed = uri.MustParse((&url.URL{Scheme: "file", Path: parsed.Path()}).String())
	}
	return uri.FsPathFor(parsed, platform, false)
}

// keyOf is the same for every spelling of a URI.
func keyOf(address string) string {
	if path := pathOf(address); path != "" {
		return path
	}
	return address
}
