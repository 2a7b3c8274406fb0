package validation

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

// This file holds the checks that span the fields of a pod.

// containersOf lists the containers that a pod is seen to have, the ordinary ones first.
func containersOf(pod value) []*resource.Part {
	var containers []*resource.Part
	for _, key := range []string{"containers", "initContainers"} {
		for container := range field(pod.only, key).objects {
			containers = append(containers, container)
		}
	}
	return containers
}

func containersDiffer(c *checker, pod value, _ []string) {
	containers := containersOf(pod)
	if len(containers) < 2 {
		return
	}
	seen := repeats{}
	for _, container := range containers {
		if identity, name := identityOf(container, []string{"name"}); name != nil && seen.add(identity, container) {
			c.conflict(name, "rename one of them", "%s has two containers named %s", pod.only.Label(), shown(name))
		}
	}
}

// claimTemplatesOf is the list from which a StatefulSet adds volumes to its pods.
func claimTemplatesOf(pod *resource.Part) value {
	if pod.Parent == nil || pod.Parent.Parent == nil || pod.Parent.Parent.Schema.Field("volumeClaimTemplates") == nil {
		return value{}
	}
	return field(pod.Parent.Parent, "volumeClaimTemplates")
}

func volumesOf(pod *resource.Part) names {
	var volumes names
	volumes.add(field(pod, "volumes"), "name")
	volumes.add(claimTemplatesOf(pod), "metadata", "name")
	return volumes
}

func portsOf(container *resource.Part) names {
	var ports names
	ports.add(field(container, "ports"), "name")
	return ports
}

// pointsAtNothing reports each name that is none of some others. What words those: "volume".
func (c *checker) pointsAtNothing(sort Sort, name value, among names, what, outcome string) {
	for part := range name.parts {
		written, known := textOf(part)
		isEmpty := known && written == ""
		if isEmpty || !isSeen(part) || !among.surelyLacks(part) {
			continue
		}
		var near []string
		if known {
			// One that is no valid name is what must change, and has its own finding.
			valid := slices.DeleteFunc(slices.Clone(among.known), func(name string) bool { return !isDNSLabel(name) })
			near = spelling.Closest(text.Shorten(written), valid, spelling.Loose)
		}
		advice := "add one of that name"
		if near != nil {
			advice = "did you mean " + text.Either(near) + "?"
		} else if listed := among.shown(); listed != nil {
			advice += ", or use " + text.Either(listed)
		}
		problem := c.report(sort, part, part.Value.At(), advice, "%s is %s, but there is no such %s", part.Label(), shown(part), what)
		problem.Outcome = outcome
		problem.suggest(near)
	}
}

func mountsHaveVolumes(c *checker, pod value, _ []string) {
	var mounts []*resource.Part
	for _, container := range containersOf(pod) {
		for _, key := range []string{"volumeMounts", "volumeDevices"} {
			for mount := range field(container, key).objects {
				mounts = append(mounts, mount)
			}
		}
	}
	if mounts == nil {
		return
	}
	volumes := volumesOf(pod.only)
	for _, mount := range mounts {
		c.pointsAtNothing(Inconsistent, field(mount, "name"), volumes, "volume", "")
	}
}

func claimsExist(c *checker, pod value, _ []string) {
	var claims names
	claims.add(pod.get("resourceClaims"), "name")
	for _, container := range containersOf(pod) {
		for claim := range whole(container).get("resources", "claims").objects {
			c.pointsAtNothing(Inconsistent, field(claim, "name"), claims, "entry in resourceClaims", "")
		}
	}
}

var handlers = [][]string{{"livenessProbe"}, {"readinessProbe"}, {"startupProbe"}, {"lifecycle", "postStart"}, {"lifecycle", "preStop"}}

func probesHavePorts(c *checker, container value, _ []string) {
	for _, handler := range handlers {
		for object := range container.get(handler...).objects {
			actions := slices.Concat(slices.Collect(field(object, "httpGet").objects), slices.Collect(field(object, "tcpSocket").objects))
			for _, action := range actions {
				c.pointsAtNothing(Dangling, field(action, "port"), portsOf(container.only), "port in the container", "the kubelet cannot reach it")
			}
		}
	}
}

func hostPortsDiffer(c *checker, pod value, _ []string) {
	// There each port is the host's. A template leaves that to the pods that are made from it.
	isOnHost := pod.only.Kind.Kind == "Pod" && pod.get("hostNetwork").isSet()
	seen := repeats{}
	for container := range pod.get("containers").objects {
		for port := range field(container, "ports").objects {
			number := "hostPort"
			if isOnHost && field(port, number).isEmpty() {
				number = "containerPort"
			}
			if identity, place := identityOf(port, []string{number, "protocol", "hostIP"}); place != nil && seen.add(identity, port) {
				c.conflict(place, "change one of them", "%s takes the host's port %s twice", pod.only.Label(), shown(place))
			}
		}
	}
}

func hostPortsMatch(c *checker, pod value, _ []string) {
	for container := range pod.get("containers").objects {
		for port := range field(container, "ports").objects {
			host, own := field(port, "hostPort"), field(port, "containerPort")
			a, isKnown := host.number()
			if b, known := own.number(); isKnown && known && a != 0 && a != b {
				c.conflict(host.only, "make them equal", "%s is %s and containerPort %s%s", host.only.Label(), shown(host.only), shown(own.only), c.circumstance())
			}
		}
	}
}

// runsOnce forbids what only a container that keeps running can have.
func runsOnce(c *checker, containers value, _ []string) {
	for container := range containers.objects {
		policy, known := field(container, "restartPolicy").text()
		if !known || strings.EqualFold(policy, "Always") {
			continue
		}
		for _, key := range []string{"livenessProbe", "readinessProbe", "startupProbe", "lifecycle"} {
			if given := field(container, key); given.isSet() {
				c.conflict(given.only, "remove it, or make this a sidecar with the restartPolicy Always",
					"%s is not allowed in a container that runs once", given.only.Label())
			}
		}
	}
}

func sleepEndsInTime(c *checker, pod value, _ []string) {
	const defaultGrace = 30
	grace, isKnown := pod.get("terminationGracePeriodSeconds").numberOr(defaultGrace)
	for container := range pod.get("containers").objects {
		for _, hook := range []string{"postStart", "preStop"} {
			sleep := whole(container).get("lifecycle", hook, "sleep", "seconds")
			if seconds, known := sleep.number(); known && isKnown && seconds > max(grace, 1) {
				c.conflict(sleep.only, "lower it, or raise the period", "%s is %s, which is above the terminationGracePeriodSeconds of %v",
					sleep.only.Label(), shown(sleep.only), grace)
			}
		}
	}
}

func devicesAreNotMounted(c *checker, container value, _ []string) {
	for device := range container.get("volumeDevices").objects {
		for mount := range container.get("volumeMounts").objects {
			for _, keys := range [][2]string{{"name", "name"}, {"devicePath", "mountPath"}} {
				own, place := identityOf(device, keys[:1])
				if other, _ := identityOf(mount, keys[1:]); place != nil && own == other && together(device, mount) {
					c.conflict(place, "keep either the device or the mount", "%s is %s, which a mount has too", place.Label(), shown(place))
				}
			}
		}
	}
}

func devicesAreClaims(c *checker, pod value, _ []string) {
	for _, container := range containersOf(pod) {
		for device := range field(container, "volumeDevices").objects {
			name := field(device, "name")
			if written, _ := name.text(); written != "" && isNoClaim(pod.only, written) {
				c.conflict(name.only, "use a persistentVolumeClaim, or mount the volume", "%s is %s, which is no claim", name.only.Label(), shown(name.only))
			}
		}
	}
}

// isNoClaim reports whether a pod surely has a volume of some name that cannot be a block device.
func isNoClaim(pod *resource.Part, name string) bool {
	volumes := field(pod, "volumes").only
	if volumes == nil || !claimTemplatesOf(pod).isAbsent() {
		return false
	}
	return slices.ContainsFunc(sureItems(volumes), func(volume *resource.Part) bool {
		written, _ := field(volume, "name").text()
		return written == name && field(volume, "persistentVolumeClaim").isAbsent() && field(volume, "ephemeral").isAbsent()
	})
}

func projectedPathsDiffer(c *checker, volume value, _ []string) {
	seen := repeats{}
	for source := range volume.get("sources").objects {
		for _, key := range []string{"configMap", "secret", "downwardAPI"} {
			for item := range whole(source).get(key, "items").objects {
				if identity, path := identityOf(item, []string{"path"}); path != nil && seen.add(identity, item) {
					c.conflict(path, "change one of them", "%s has the path %s twice", volume.only.Label(), shown(path))
				}
			}
		}
	}
}
