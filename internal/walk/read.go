package walk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"pulumi-k8s-ls/internal/text"
)

// Read reads a regular file of at most limit bytes. It never opens a pipe or a device, which could block.
// Its errors give the cause, and leave the path to the caller.
func Read(path string, limit int) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, Cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > int64(limit):
		return nil, TooLarge(limit)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, Cause(err)
	}
	defer file.Close()
	return ReadAll(file, int(info.Size()), limit)
}

// ReadAll reads a stream of about size bytes, and at most limit.
func ReadAll(reader io.Reader, size, limit int) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(reader, int64(limit)+1)); err != nil {
		return nil, Cause(err)
	}
	if buffer.Len() > limit {
		return nil, TooLarge(limit)
	}
	return buffer.Bytes(), nil
}

// ReadText is Read for a text in any encoding.
func ReadText(path string, limit int) (string, error) {
	data, err := Read(path, limit)
	if err != nil {
		return "", err
	}
	return text.Decode(data)
}

// TooLarge is the error for a text beyond a limit in bytes.
func TooLarge(limit int) error { return fmt.Errorf("larger than the limit of %d MB", limit>>20) }

// Cause drops the operation and the path from a file system's error.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Stamp tells one content of a file or a folder from the next. The zero Stamp is that of a path with nothing at it.
type Stamp struct {
	modified time.Time
	size     int64
}

// StampOf looks at a path now.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info.ModTime(), info.Size()}
}
