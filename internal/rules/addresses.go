package rules

import (
	"regexp"
	"strings"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file judges the addresses of charts and manifests, as far as that needs no network.

var (
	prefixedChart = regexp.MustCompile(`^[\w-]+/([\w.-]+)$`)
	// schemeless needs a slash, which the name that Helm has for a repository cannot have.
	schemeless = regexp.MustCompile(`^[\w-]+(\.[\w-]+)+/`)
	// projectPage and filePage match what GitHub shows in a browser.
	projectPage = regexp.MustCompile(`^https://github\.com/[^/]+/[^/]+(/?$|/(tree|blob)/)`)
	filePage    = regexp.MustCompile(`^https://github\.com/([^/]+/[^/]+)/blob/([^?]+)$`)
)

// movedRepositories are those that Helm's makers closed in 2020.
var movedRepositories = map[string]string{
	"https://kubernetes-charts.storage.googleapis.com":           "https://charts.helm.sh/stable",
	"https://kubernetes-charts-incubator.storage.googleapis.com": "https://charts.helm.sh/incubator",
}

func (p *pass) checkChartAddress(call *resource.HelmCall, address resource.ChartAddress) {
	if alias := address.Alias; strings.HasPrefix(alias.Text, "http") {
		p.report(placeIn(call, alias, alias.Node), "repo takes the name that Helm has for a repository, so the provider refuses %s; give it as the repo of the fetch options",
			text.Quote(alias.Text))
	}
	// A chart in a registry needs no repository, and the provider passes over any.
	if mayBeInRegistry := !address.Chart.Known || strings.HasPrefix(address.Chart.Text, "oci://"); mayBeInRegistry {
		return
	}
	// The provider passes over a repository that is no URL, if the chart's name has a slash.
	if url := address.URL; schemeless.MatchString(url.Text) && !strings.Contains(address.Chart.Text, "/") {
		p.reportDoubtful(placeIn(call, url, url.Node), "%s has no scheme, so Helm will not find it; start it with https://, or give a registry's chart as oci://%s",
			text.Quote(url.Text), inRegistry(address))
	}
	if !strings.Contains(address.URL.Text, "://") {
		return
	}
	p.checkRepository(call, address)
	// The index of a whole Harbor registry does have such names.
	if chart, match := address.Chart, prefixedChart.FindStringSubmatch(address.Chart.Text); match != nil {
		finding := p.reportDoubtful(placeIn(call, chart, chart.Node), "Helm looks in the repository for a chart named %s, prefix and all, so it will not find it; write %s",
			text.Quote(chart.Text), text.Quote(match[1]))
		p.offerValue(finding, chart.Slot, match[1], unsafe)
	}
}

// inRegistry joins a chart's name to its repository, unless that ends in it.
func inRegistry(address resource.ChartAddress) string {
	name := "/" + address.Chart.Text
	return strings.TrimSuffix(strings.TrimSuffix(address.URL.Text, "/"), name) + name
}

func (p *pass) checkRepository(call *resource.HelmCall, address resource.ChartAddress) {
	given, at := address.URL, placeIn(call, address.URL, address.URL.Node)
	url := strings.TrimSuffix(given.Text, "/")
	switch root, namesIndex := strings.CutSuffix(url, "/index.yaml"); {
	case strings.HasPrefix(url, "oci://"):
		p.report(at, "a registry has no index, so Helm will refuse it as a repository; leave this out, and give %s as the chart",
			text.Quote(inRegistry(address)))
	case namesIndex:
		p.offerValue(p.report(at, "Helm adds /index.yaml to a repository's URL, so it will not find this one; leave that out"), given.Slot, root, unsafe)
	case movedRepositories[url] != "":
		finding := p.reportDoubtful(at, "this repository has been closed, so Helm will not find the chart; its archive is at %s", movedRepositories[url])
		p.offerValue(finding, given.Slot, movedRepositories[url], unsafe)
	case projectPage.MatchString(url):
		p.reportDoubtful(at, "this is a page on GitHub, where Helm will find no index; use the URL that the chart's makers give for helm repo add")
	}
}

func (p *pass) checkManifestURLs() {
	for _, url := range p.ManifestURLs {
		if match := filePage.FindStringSubmatch(url.Text); match != nil {
			finding := p.report(place{node: url.Node, route: url.Value.Route(), resource: url.Caller},
				"this URL gives the page on which GitHub shows the file, so it cannot be loaded; use the raw file")
			p.offerValue(finding, url.Slot, "https://raw.githubusercontent.com/"+match[1]+"/"+match[2], unsafe)
		}
	}
}

func (p *pass) reportStrayPaths() {
	for _, path := range p.StrayPaths {
		at := place{node: path.Node, route: path.Value.Route(), resource: path.Caller}
		if path.IsForChart {
			p.report(at, "%s is not read as a path here, so the provider will refuse it; give it to a FileAsset", text.Quote(path.Text))
		} else {
			p.report(at, "yaml takes the text of manifests and no path, so the provider will refuse %s; give it in files", text.Quote(path.Text))
		}
	}
}
