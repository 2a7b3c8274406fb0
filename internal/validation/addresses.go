package validation

import (
	"net"
	"net/url"
	"slices"
	"strings"

	k8s "k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"
)

// This file holds the formats of addresses, hosts and URLs. Addresses are read as leniently as any release reads them.

const (
	cidrAdvice = "use an address with a length, such as 10.0.0.0/16"
	hostAdvice = "use a host name of lower-case letters, digits, hyphens and dots, with at most a leading '*.'"
)

func isIP(written string) bool { return netutils.ParseIPSloppy(written) != nil }

func isIPv4(written string) bool { return netutils.IsIPv4String(written) }

func isIPv6(written string) bool { return netutils.IsIPv6String(written) }

func isClusterIP(written string) bool { return written == "None" || isIP(written) }

func isRoutableIP(written string) bool {
	ip := netutils.ParseIPSloppy(written)
	if ip == nil || ip.IsUnspecified() {
		return false
	}
	isLocal := ip.IsLoopback() || ip.IsLinkLocalUnicast() || ip.IsLinkLocalMulticast()
	return !isLocal
}

func networkOf(written string) *net.IPNet {
	_, network, _ := netutils.ParseCIDRSloppy(written)
	return network
}

func isCIDR(written string) bool { return networkOf(written) != nil }

// asCIDR takes an address for that one host, unless it ends as a network's does.
func asCIDR(written string) string {
	switch written = strings.TrimSpace(written); {
	case isIPv4(written) && !strings.HasSuffix(written, ".0"):
		return written + "/32"
	case isIPv6(written) && !strings.HasSuffix(written, ":"):
		return written + "/128"
	}
	return written
}

func isHost(written string) bool {
	return isDNSSubdomain(written) || len(k8s.IsWildcardDNS1123Subdomain(written)) == 0
}

func isIngressHost(written string) bool { return isHost(written) && !isIP(written) }

func asHost(written string) string {
	if !strings.Contains(written, "://") {
		written = "//" + written
	}
	parsed, err := url.Parse(strings.ToLower(strings.TrimSpace(written)))
	if err != nil || strings.Trim(parsed.Path, "/") != "" {
		return ""
	}
	return parsed.Hostname()
}

func isRootedDomain(written string) bool { return isDNSSubdomain(strings.TrimSuffix(written, ".")) }

func isSearchDomain(written string) bool {
	return written == "." || len(k8s.IsDNS1123SubdomainWithUnderscore(strings.TrimSuffix(written, "."))) == 0
}

func isHTTPSURL(written string) bool {
	parsed, err := url.Parse(written)
	if err != nil {
		return false
	}
	hasExtras := parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != ""
	return parsed.Scheme == "https" && parsed.Host != "" && !hasExtras
}

func isCIDRList(written string) bool {
	isWrong := func(one string) bool { return !isCIDR(strings.TrimSpace(one)) }
	return strings.TrimSpace(written) == "" || !slices.ContainsFunc(strings.Split(written, ","), isWrong)
}
