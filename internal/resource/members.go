package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
)

// This file lists what other objects name inside those that a program makes: keys, ports, and the labels of pods.

const podKind = "Pod"

// MembersOf is the key in Made for the keys or the ports of a kind.
func MembersOf(kind string) string { return kind + " member" }

// PodLabel is the key in Made for the values that pods have under a label.
func PodLabel(key string) string { return "label " + key }

// Holder is the object that a key or a port belongs to.
type Holder struct {
	name eval.View
	// result is the label of what its constructor gives, and nil for a manifest.
	result *made
	// labels are those of a pod.
	labels eval.Fields
}

// IsMeantBy reports whether a name, or for a pod a selector, is seen to stand for the holder.
func (h *Holder) IsMeantBy(value eval.View) bool {
	if value.Kind() == eval.Object {
		return h.isSelectedBy(value.Fields())
	}
	if symbol := value.Symbol(); symbol != nil && h.result != nil {
		if root, keys := symbol.Root(); root.Label == h.result {
			return slices.Equal(keys, []string{"metadata", "name"})
		}
	}
	return isSameText(value, h.name)
}

func (h *Holder) isSelectedBy(selector eval.Fields) bool {
	lacks := func(wanted eval.Field) bool { return !isSameText(wanted.Value, h.labels.Get(wanted.Key).Value) }
	return len(selector.All) > 0 && !selector.Open && !slices.ContainsFunc(selector.All, lacks)
}

func isSameText(a, b eval.View) bool {
	a, b = a.Only(), b.Only()
	if written, known := a.Text(); known {
		other, isOtherKnown := b.Text()
		return isOtherKnown && other == written
	}
	return a.Symbol() != nil && a.Symbol() == b.Symbol()
}

// members are the names within one object.
type members struct {
	names []string
	// more means that it may have others.
	more bool
}

func (i *inventory) addMembersOf(kind string, body eval.Fields, result *made) {
	metadata := fieldsAt(body, "metadata")
	namespace, _ := metadata.Get("namespace").Value.Only().Text()
	if pod, makesPods := podOf(kind, body); makesPods {
		i.addPod(pod, namespace)
		return
	}
	found := members{more: isUnseen(body)}
	switch kind {
	case "ConfigMap", "Secret":
		for _, field := range body.All {
			if slices.Contains(dataKeys, field.Key) {
				found.addKeys(field.Value.Fields())
			}
		}
	case "Service":
		found.addPorts(fieldsAt(body, "spec"))
	default:
		return
	}
	i.of(MembersOf(kind)).addMembers(found, namespace, &Holder{name: metadata.Get("name").Value, result: result})
}

// podOf is a pod, or a workload's template for one.
func podOf(kind string, body eval.Fields) (pod eval.Fields, makesPods bool) {
	switch kind {
	case podKind:
		return body, true
	case "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Job":
		return fieldsAt(body, "spec", "template"), true
	case "CronJob":
		job := fieldsAt(body, "spec").Get("jobTemplate", "job_template").Value.Fields()
		return fieldsAt(job, "spec", "template"), true
	}
	return eval.Fields{}, false
}

var dataKeys = []string{"data", "stringData", "string_data", "binaryData", "binary_data"}

func (i *inventory) addPod(pod eval.Fields, namespace string) {
	labels := fieldsAt(pod, "metadata", "labels")
	i.hidesLabels = i.hidesLabels || isUnseen(labels)
	for _, label := range labels.All {
		i.of(PodLabel(label.Key)).addNames(label.Value, namespace)
	}
	spec := fieldsAt(pod, "spec")
	ports := members{more: isUnseen(spec)}
	for _, field := range spec.All {
		if field.Key == "containers" || field.Key == "initContainers" || field.Key == "init_containers" {
			ports.eachItem(field.Value, ports.addPorts)
		}
	}
	i.of(MembersOf(podKind)).addMembers(ports, namespace, &Holder{labels: labels})
}

func (m *members) addKeys(data eval.Fields) {
	m.more = m.more || isUnseen(data)
	for _, field := range data.All {
		m.names = append(m.names, field.Key)
	}
}

func (m *members) addPorts(owner eval.Fields) {
	m.more = m.more || isUnseen(owner)
	if ports := owner.Get("ports"); ports.Exists() {
		m.eachItem(ports.Value, m.addPort)
	}
}

func (m *members) addPort(port eval.Fields) {
	given := port.Get("name")
	name, known := given.Value.Only().Text()
	m.more = m.more || isUnseen(port) || given.Exists() && !known
	if known {
		m.names = append(m.names, name)
	}
}

func (m *members) eachItem(list eval.View, visit func(eval.Fields)) {
	items, areAll := list.Only().Items()
	m.more = m.more || !areAll
	for _, item := range items {
		visit(item.Fields())
	}
}

// addMembers keeps those of a holder that is not seen whole from being taken for what a name was meant as.
func (m *Made) addMembers(found members, namespace string, holder *Holder) {
	for _, name := range found.names {
		m.names[name] = true
		if !found.more {
			m.Objects = append(m.Objects, Object{namespace, name, holder})
		}
	}
}

func isUnseen(fields eval.Fields) bool { return fields.Open || fields.Unsure }

// fieldsAt goes down through objects. One that is surely absent has no fields, and is not Open.
func fieldsAt(fields eval.Fields, path ...string) eval.Fields {
	for _, key := range path {
		field := fields.Get(key)
		if !field.Exists() {
			return eval.Fields{Open: isUnseen(fields)}
		}
		fields = field.Value.Fields()
	}
	return fields
}
