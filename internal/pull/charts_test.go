package pull

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"
)

func TestAnIndexMayBeJSON(t *testing.T) {
	const index = `{"entries": {"cache": [{"version": "1.0.0", "description": "\ud83d\ude80", "urls": ["a\/cache.tgz"]}]}}`
	server := httptest.NewServer(http.FileServerFS(fstest.MapFS{"index.yaml": {Data: []byte(index)}}))
	defer server.Close()
	found, err := (&Client{}).indexOf(t.Context(), server.URL)
	if err != nil || found.Entries["cache"][0].URLs[0] != "a/cache.tgz" {
		t.Errorf("got %+v, %v", found, err)
	}
}
