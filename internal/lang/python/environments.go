package python

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/BurntSushi/toml"

	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/walk"
)

// environments lists where a program's Python packages may be: where Pulumi looks, by convention, then the active one.
func environments(folder string) []string {
	var folders []string
	file := walk.Nearest(folder, pulumifile.ProjectNames...)
	if own, err := pulumifile.Read(file); err == nil {
		folders = toolchainsEnvironments(own, filepath.Dir(file))
	}
	if conventional := walk.Nearest(folder, ".venv", "venv"); conventional != "" {
		folders = append(folders, filepath.Join(filepath.Dir(conventional), ".venv"), filepath.Join(filepath.Dir(conventional), "venv"))
	}
	for _, variable := range []string{"VIRTUAL_ENV", "CONDA_PREFIX"} {
		if active := os.Getenv(variable); active != "" {
			folders = append(folders, active)
		}
	}
	return folders
}

func toolchainsEnvironments(file *pulumifile.File, folder string) []string {
	uses := func(toolchain string) bool {
		isChosenByItsLock := file.Toolchain == "" || file.Toolchain == "auto"
		return file.Toolchain == toolchain || isChosenByItsLock && walk.Nearest(folder, toolchain+".lock") != ""
	}
	switch {
	case file.Virtualenv != "":
		return []string{walk.Absolute(folder, file.Virtualenv)}
	case uses("uv"):
		// The members of a workspace share the environment beside its lock.
		home := filepath.Dir(cmp.Or(walk.Nearest(folder, "uv.lock"), walk.Nearest(folder, "pyproject.toml"), filepath.Join(folder, "uv.lock")))
		return []string{walk.Absolute(home, cmp.Or(os.Getenv("UV_PROJECT_ENVIRONMENT"), ".venv"))}
	case uses("poetry"):
		return poetrysEnvironments(walk.Nearest(folder, "pyproject.toml"))
	}
	return nil
}

// poetrysEnvironments finds them by the digest of the project's path, which Poetry puts into their names.
func poetrysEnvironments(pyproject string) []string {
	home, err := filepath.EvalSymlinks(filepath.Dir(pyproject))
	if pyproject == "" || err != nil {
		return nil
	}
	return append([]string{filepath.Join(home, ".venv")}, walk.Glob(poetrysFolder(home), "*-"+poetrysMark(home)+"-py*")...)
}

func poetrysMark(home string) string {
	if runtime.GOOS == "windows" {
		home = strings.ToLower(home)
	}
	digest := sha256.Sum256([]byte(home))
	return base64.URLEncoding.EncodeToString(digest[:])[:8]
}

// poetrysFolder holds the environments of all projects, as the variables, the project's settings and the user's say.
func poetrysFolder(home string) string {
	var settings struct {
		CacheDir    string `toml:"cache-dir"`
		Virtualenvs struct{ Path string }
	}
	usersConfig, _ := os.UserConfigDir() // without these folders nothing is found
	usersCache, _ := os.UserCacheDir()
	config := cmp.Or(os.Getenv("POETRY_CONFIG_DIR"), filepath.Join(usersConfig, "pypoetry"))
	for _, path := range []string{filepath.Join(config, "config.toml"), filepath.Join(home, "poetry.toml")} {
		source, _ := walk.ReadText(path, pulumifile.MaxSize)
		_ = toml.Unmarshal([]byte(source), &settings) // Poetry says what is wrong with it
	}
	usual := filepath.Join(usersCache, "pypoetry")
	if runtime.GOOS == "windows" {
		usual = filepath.Join(usual, "Cache")
	}
	cache := cmp.Or(os.Getenv("POETRY_CACHE_DIR"), settings.CacheDir, usual)
	folder := cmp.Or(os.Getenv("POETRY_VIRTUALENVS_PATH"), settings.Virtualenvs.Path, "{cache-dir}/virtualenvs")
	return walk.Absolute(home, strings.NewReplacer("{cache-dir}", cache, "{project-dir}", home).Replace(folder))
}
