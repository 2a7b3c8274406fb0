package cluster

import (
	"errors"
	"fmt"
	"net"
	"time"

	"k8s.io/client-go/discovery"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // the auth providers that kubectl has
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// dialTimeout makes an address that drops packets, as behind a closed VPN, a quick error.
const dialTimeout = 5 * time.Second

// Connection chooses a cluster as kubectl does.
type Connection struct {
	// Kubeconfig is a file. Empty means $KUBECONFIG, or else ~/.kube/config.
	Kubeconfig string
	// Context is a context of that file. Empty means its current one.
	Context string
	// Timeout bounds each request.
	Timeout time.Duration
}

func (c Connection) open() (client *discovery.DiscoveryClient, address string, err error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = c.Kubeconfig
	rules.MigrationRules = nil // they would write in the home folder
	overrides := &clientcmd.ConfigOverrides{CurrentContext: c.Context}
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, "", errors.New("no cluster is chosen; give --kubeconfig or --context, or set KUBECONFIG")
	}
	if err != nil {
		return nil, "", fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	config.Timeout = c.Timeout
	config.Dial = (&net.Dialer{Timeout: dialTimeout}).DialContext
	config.QPS = -1 // the requests are few, and mostly one at a time
	config.UserAgent = "pulumi-k8s-ls"
	config.WarningHandler = rest.NoWarnings{}
	if client, err = discovery.NewDiscoveryClientForConfig(config); err != nil {
		return nil, "", fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	return client, config.Host, nil
}
