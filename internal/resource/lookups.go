package resource

import "strings"

// lookupsIn lists the sites of chart.get_resource("apps/v1/Deployment", ...) and its like.
func lookupsIn(recording *Recording) []*Lookup {
	var sites []*Lookup
	for _, one := range recording.lookups {
		for arm := range one.value.Arms() {
			whole := SlotOf(arm, nil)
			site := &Lookup{Names{Node: whole.Node, Loose: !one.certain, APIVersion: whole, Kind: whole}}
			cut := strings.LastIndex(whole.Text, "/")
			site.APIVersion.Text, site.Kind.Text = whole.Text[:max(cut, 0)], whole.Text[cut+1:]
			site.APIVersion.After, site.Kind.Before = "/"+site.Kind.Text, whole.Text[:cut+1]
			looksLikePair := cut > 0 && isClassName(site.Kind.Text)
			if whole.Node != nil && (one.certain || looksLikePair) {
				sites = append(sites, site)
			}
		}
	}
	return sites
}
