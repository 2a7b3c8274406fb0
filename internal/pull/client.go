package pull

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"time"

	"pulumi-k8s-ls/internal/remote"
	"pulumi-k8s-ls/internal/walk"
)

// Client is one run of `pull`.
type Client struct {
	Cache remote.Cache
	// Timeout bounds each item.
	Timeout time.Duration
	// Refresh fetches again what has a fixed version.
	Refresh bool
	// PlainHTTP is for OCI registries without TLS.
	PlainHTTP bool
	// GitHub is the URL under which the files of operators' repositories are served.
	GitHub string

	// indexes holds that of each chart repository that has been asked.
	indexes map[string]*repositoryIndex
}

var errNoLogin = errors.New("it wants a login")

// get downloads at most limit bytes.
func get(ctx context.Context, address string, login remote.Repository, limit int) ([]byte, error) {
	return getWith(ctx, address, http.Header{}, login, limit)
}

// getArchive keeps the bytes as they come, since some servers call an archive's own compression an encoding.
func getArchive(ctx context.Context, address string, login remote.Repository) ([]byte, error) {
	return getWith(ctx, address, http.Header{"Accept-Encoding": {"identity"}}, login, MaxChartSize)
}

// getWith sends the login only to the repository's own host, unless the user has told Helm otherwise.
func getWith(ctx context.Context, address string, header http.Header, login remote.Repository, limit int) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, cause(err)
	}
	request.Header = header
	if login.Username != "" && (login.PassCredentials || isSameOrigin(request.URL, login.URL)) {
		request.SetBasicAuth(login.Username, login.Password)
	}
	client, err := clientFor(login)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if _, isUntrusted := errors.AsType[x509.UnknownAuthorityError](err); isUntrusted {
		return nil, fmt.Errorf("%w; trust it on this machine or, for a chart, with helm repo add --ca-file", cause(err))
	}
	if err != nil {
		return nil, cause(err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusUnauthorized && login.Username == "" {
		return nil, fmt.Errorf("%s answered %s: %w", request.URL, response.Status, errNoLogin)
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", request.URL, response.Status)
	}
	if response.ContentLength > int64(limit) {
		return nil, walk.TooLarge(limit)
	}
	content, err := walk.ReadAll(response.Body, 0, limit)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the download broke off before its end")
	}
	return content, err
}

func isSameOrigin(target *url.URL, repository string) bool {
	own, err := url.Parse(repository)
	return err == nil && own.Scheme == target.Scheme && own.Host == target.Host
}

func cause(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

// clientFor uses the certificates that the user has given Helm for a repository.
func clientFor(login remote.Repository) (*http.Client, error) {
	if login.CAFile == "" && login.CertFile == "" {
		return http.DefaultClient, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if login.CAFile != "" {
		authorities, err := os.ReadFile(login.CAFile)
		if err != nil {
			return nil, err
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(authorities) {
			return nil, fmt.Errorf("%s holds no certificate", login.CAFile)
		}
	}
	if login.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(login.CertFile, login.KeyFile)
		if err != nil {
			return nil, err
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config}}, nil
}
