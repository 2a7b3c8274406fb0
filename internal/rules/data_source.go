package rules

import (
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

const claimKind = "PersistentVolumeClaim"

var volumeSnapshot = index.GroupKind{Group: "snapshot.storage.k8s.io", Kind: "VolumeSnapshot"}

// checkDataSource adds the one thing that the API server knows: the core group's only source is a claim.
func (c referenceCheck) checkDataSource() {
	group, known := c.group()
	kind := c.site.Kind
	isKnown := known && kind.Known && kind.Text != ""
	isAnothersGroup := group == "core" || group == volumeSnapshot.Group || c.Index.IsBuiltInGroup(group)
	switch lenient := c.withAcceptedGroup(); {
	case isKnown && kind.Text == claimKind && isAnothersGroup:
		lenient.require(c.site.Group, "apiGroup of a "+claimKind, "")
	case isKnown && kind.Text != claimKind && group == "":
		c.reportSourceWithoutGroup()
	default:
		lenient.checkGroupAndKind()
	}
}

func (c referenceCheck) reportSourceWithoutGroup() {
	slot := c.site.Kind
	if slot.Text != volumeSnapshot.Kind {
		finding := c.reportAt(slot, c.Custom, "%q cannot be the kind in %s without an apiGroup, %s; use %s, or give the group",
			slot.Text, c.Name, c.consequence(), claimKind)
		if spelling.IsNear(slot.Text, claimKind, spelling.Near) {
			c.offerValue(finding, slot, claimKind, c.assess(slot, true))
		}
		return
	}
	finding := c.reportAt(slot, c.Custom, "%s is not in the core group, %s; give apiGroup %q", slot.Text, c.consequence(),
		volumeSnapshot.Group)
	if c.site.Group.Node != nil {
		c.offerValue(finding, c.site.Group, volumeSnapshot.Group, c.assess(c.site.Group, false))
	} else if !slot.Conditional && slot.InPlace() && c.Editor.Editable(slot.Entry) {
		finding.offer("Add the apiGroup", c.assess(slot, false), func() []text.Edit {
			return c.Editor.InsertBefore(slot.Entry, "apiGroup", edit.Str(volumeSnapshot.Group), c.Editor.MannerAt(slot.Entry, c.site.Part.Translated))
		})
	}
}

// withAcceptedGroup is the check of a source whose group is wrong, but well formed. The API server takes that for a populator's.
func (c referenceCheck) withAcceptedGroup() referenceCheck {
	if c.Refused && !strings.Contains(c.site.Group.Text, "/") {
		accepted := *c.Reference
		accepted.Purpose, accepted.Refused = index.AnyObject, false
		c.Reference = &accepted
	}
	return c
}
