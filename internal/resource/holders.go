package resource

import (
	"slices"
	"strconv"

	"pulumi-k8s-ls/internal/eval"
)

// This file lists what other objects name inside those that a program makes: their keys and their ports.

// Holder is a ConfigMap or a Secret with its keys, or a Service or a pod with the names of its ports.
type Holder struct {
	members
	// Namespace is empty if it is not known.
	Namespace string

	labels eval.Fields
	object madeObject
}

type members struct {
	Names []string
	// More means that it may have others.
	More bool
	// Numbers has those of a Service's ports, and targets what they lead to. One that is not known is empty.
	Numbers, targets []string
}

// Holders are all those of a program.
type Holders struct {
	found map[holderKey][]*Holder
	// patched holds the kinds of which some object is a patch, or is changed on its way.
	patched map[string]bool
}

// holderKey finds holders by a name, or pods by a label. The value is a text, a symbol, or what a constructor gives.
type holderKey struct {
	kind, label string
	value       any
}

// MeantBy lists those of a kind that a name, or for pods a selector, is seen to stand for. It lists none where a patch may add to them.
func (h *Holders) MeantBy(kind string, value eval.View) []*Holder {
	if h.patched[kind] {
		return nil
	}
	if kind != podKind {
		return h.found[holderKey{kind: kind, value: identityOf(value)}]
	}
	if workload := ownerOf(value, "spec.template.metadata.labels", "spec.selector.matchLabels", "spec.selector.match_labels"); workload != nil {
		return h.found[holderKey{kind: podKind, value: workload}]
	}
	selector := value.Fields()
	if len(selector.All) == 0 {
		return nil
	}
	return h.selected(selector, selector.All[0].Key, identityOf(selector.All[0].Value))
}

// WouldSelect reports whether a selector would match some pod if it had another value under one key.
func (h *Holders) WouldSelect(selector eval.Fields, key, value string) bool {
	return h.selected(selector, key, value) != nil
}

func (h *Holders) selected(selector eval.Fields, key string, value any) (pods []*Holder) {
	for _, pod := range h.found[holderKey{podKind, key, value}] {
		lacks := func(wanted eval.Field) bool {
			own := identityOf(pod.labels.Get(wanted.Key).Value)
			return wanted.Key != key && (own == nil || own != identityOf(wanted.Value))
		}
		if !selector.Open && !slices.ContainsFunc(selector.All, lacks) {
			pods = append(pods, pod)
		}
	}
	return pods
}

func (p *Program) findHolders() *Holders {
	h := &Holders{found: map[holderKey][]*Holder{}, patched: map[string]bool{}}
	for _, object := range p.objectsOf(podMakers...) {
		h.patched[podKind] = h.patched[podKind] || object.isPartial
		h.addPod(object.holder(), object.pod())
	}
	for _, object := range p.objectsOf("ConfigMap", "Secret", "Service") {
		h.patched[object.kind] = h.patched[object.kind] || object.isPartial
		holder := object.holder()
		holder.addPorts(fieldsAt(object.body, "spec"))
		for _, key := range []string{"data", "stringData", "binaryData"} {
			holder.addKeys(fieldsAt(object.body, key))
		}
		h.addByName(holder, object)
	}
	return h
}

func (o madeObject) holder() *Holder {
	return &Holder{Namespace: o.namespace(), members: members{More: o.body.MayHaveMore()}, object: o}
}

func (h *Holders) add(holder *Holder, key holderKey) {
	if key.value != nil {
		h.found[key] = append(h.found[key], holder)
	}
}

// addByName also finds a holder by the name that its constructor gives.
func (h *Holders) addByName(holder *Holder, object madeObject) {
	h.add(holder, holderKey{kind: object.kind, value: identityOf(fieldsAt(object.body, "metadata").Get("name").Value)})
	if object.constructor != nil {
		h.add(holder, holderKey{kind: object.kind, value: object.constructor.result})
	}
}

func (h *Holders) addPod(holder *Holder, pod eval.Fields) {
	holder.labels = fieldsAt(pod, "metadata", "labels")
	for _, label := range holder.labels.All {
		h.add(holder, holderKey{podKind, label.Key, identityOf(label.Value)})
	}
	if constructor := holder.object.constructor; constructor != nil {
		h.add(holder, holderKey{kind: podKind, value: constructor.result})
	}
	spec := fieldsAt(pod, "spec")
	holder.More = holder.More || spec.MayHaveMore()
	for _, key := range []string{"containers", "initContainers"} {
		if containers := fieldOf(spec, key); containers.Exists() {
			holder.eachItem(containers, holder.addPorts)
		}
	}
}

func (m *members) addKeys(data eval.Fields) {
	m.More = m.More || data.MayHaveMore()
	for _, field := range data.All {
		m.Names = append(m.Names, field.Key)
	}
}

func (m *members) addPorts(owner eval.Fields) {
	m.More = m.More || owner.MayHaveMore()
	if ports := owner.Get("ports"); ports.Exists() {
		m.eachItem(ports.Value, m.addPort)
	}
}

func (m *members) addPort(port eval.Fields) {
	given := port.Get("name")
	name, known := given.Value.Only().Text()
	hasUnknownName := given.Exists() && !known
	m.More = m.More || port.MayHaveMore() || hasUnknownName
	if known {
		m.Names = append(m.Names, name)
	}
	m.Numbers = append(m.Numbers, portIn(port.Get("port").Value))
	if target := fieldOf(port, "targetPort"); target.Exists() {
		m.targets = append(m.targets, portIn(target))
	}
}

// portIn is a name, or a number in plain digits. It is empty if it is not known.
func portIn(value eval.View) string {
	value = value.Only()
	if name, isName := value.Text(); isName {
		return name
	}
	if number, err := strconv.ParseUint(value.Written(), 0, 16); err == nil {
		return strconv.FormatUint(number, 10)
	}
	return ""
}

// MayServe reports whether a Service may have a port, or lead to it. Zero stands for none.
func (h *Holder) MayServe(port eval.View) bool {
	wanted, ports := portIn(port), slices.Concat(h.Numbers, h.targets)
	return wanted == "" || wanted == "0" || slices.Contains(ports, wanted) || slices.Contains(ports, "")
}

func (m *members) eachItem(list eval.View, visit func(eval.Fields)) {
	items, areAll := list.Only().Items()
	m.More = m.More || !areAll
	for _, item := range items {
		visit(item.Fields())
	}
}

// fieldsAt goes down through objects. One that is surely absent has no fields, and is not Open.
func fieldsAt(fields eval.Fields, path ...string) eval.Fields {
	for _, key := range path {
		value := fieldOf(fields, key)
		if !value.Exists() {
			return eval.Fields{Open: fields.MayHaveMore()}
		}
		fields = value.Fields()
	}
	return fields
}
