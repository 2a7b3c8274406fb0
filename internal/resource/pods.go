package resource

import "pulumi-k8s-ls/internal/eval"

const podKind = "Pod"

var podMakers = []string{podKind, "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Job", "CronJob"}

// pod is the object itself, or a workload's template for one.
func (o madeObject) pod() eval.Fields {
	switch o.kind {
	case podKind:
		return o.body
	case "CronJob":
		return fieldsAt(o.body, "spec", "jobTemplate", "spec", "template")
	}
	return fieldsAt(o.body, "spec", "template")
}

// PodLabels holds the values that a program's pods have under each key. It is empty if some pod may have any label.
type PodLabels map[string]*Made

func (p *Program) findPodLabels() PodLabels {
	all := PodLabels{}
	for _, object := range p.objectsOf(podMakers...) {
		labels := fieldsAt(object.pod(), "metadata", "labels")
		if object.isPartial || labels.MayHaveMore() {
			return nil
		}
		namespace := object.namespace()
		for _, label := range labels.All {
			if all[label.Key] == nil {
				all[label.Key] = newMade()
			}
			all[label.Key].addNames(label.Value, namespace)
		}
	}
	return all
}
