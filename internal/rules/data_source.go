package rules

import (
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

// reportDataSource checks the one thing that the API server knows: the core group's only source is a claim.
func (c referenceCheck) reportDataSource() bool {
	const claim = "PersistentVolumeClaim"
	snapshot := index.GroupKind{Group: "snapshot.storage.k8s.io", Kind: "VolumeSnapshot"}
	group, known := c.group()
	slot := c.site.Kind
	switch {
	case !known || !slot.Known || slot.Text == "":
		return false
	case slot.Text == claim && (group == "core" || group == snapshot.Group || c.Index.IsBuiltInGroup(group)):
		c.withAcceptedGroup().require(c.site.Group, "apiGroup of a "+claim, "")
		return true
	case group != "" || slot.Text == claim:
		return false
	}
	if slot.Text != snapshot.Kind {
		finding := c.reportAt(slot, c.Custom, "%q cannot be the kind in %s without an apiGroup, %s; use %s, or give the group",
			slot.Text, c.Name, c.consequence(), claim)
		if spelling.IsNear(slot.Text, claim, spelling.Near) {
			c.offerValue(finding, slot, claim, c.assess(slot, true))
		}
		return true
	}
	finding := c.reportAt(slot, c.Custom, "%s is not in the core group, %s; give apiGroup %q", slot.Text, c.consequence(),
		snapshot.Group)
	if c.site.Group.Node != nil {
		c.offerValue(finding, c.site.Group, snapshot.Group, c.assess(c.site.Group, false))
	} else if !slot.Conditional && slot.InPlace() && c.Editor.Editable(slot.Entry) {
		finding.offer("Add the apiGroup", c.assess(slot, false), func() []text.Edit {
			return c.Editor.InsertBefore(slot.Entry, "apiGroup", edit.Str(snapshot.Group), c.Editor.MannerAt(slot.Entry, c.site.Part.Translated))
		})
	}
	return true
}

// withAcceptedGroup is the check of a source whose group is wrong, but well formed. The API server takes that for a populator's.
func (c referenceCheck) withAcceptedGroup() referenceCheck {
	if c.Purpose == index.DataSource && c.Refused && !strings.Contains(c.site.Group.Text, "/") {
		accepted := *c.Reference
		accepted.Purpose, accepted.Refused = index.AnyObject, false
		c.Reference = &accepted
	}
	return c
}
