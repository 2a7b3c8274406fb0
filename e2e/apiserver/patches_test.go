//go:build apiserver

package apiserver

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// TestPatches has a kustomization load each refused object: with a patch that mends it, in either form, and with one that does not.
func TestPatches(t *testing.T) {
	s := startRelease(t, release)
	var mended, unmended []overlay
	for _, original := range s.commonSamples(t) {
		for _, one := range s.ask(t, mutantsOf([]sample{original}, *seed)) {
			if one.answer != invalid || !hasSameNames(one.manifest, original.manifest) {
				continue
			}
			changed := differences(one.manifest, original.manifest, nil)
			mended = append(mended, overlay{one, jsonPatch(changed, original.manifest)}, overlay{one, mergePatch(changed, original.manifest)})
			unmended = append(unmended, overlay{one, []object{{"op": "add", "path": "/metadata/annotations/team", "value": "shop"}}})
		}
	}
	for i, errors := range errorsInBases(t, mended) {
		if len(errors) > 0 {
			t.Errorf("%s, which %v mends, gets: %s", mended[i].base, mended[i].patch, errors[0].Message)
		}
	}
	found := len(slices.DeleteFunc(errorsInBases(t, unmended), func(errors []finding) bool { return len(errors) == 0 }))
	t.Logf("%d patches mend their object; %d of %d objects get an error under another", len(mended), found, len(unmended))
	const least = 0.9
	if float64(found) < least*float64(len(unmended)) || found == 0 {
		t.Errorf("only %d of %d refused objects get an error under a patch that leaves them wrong", found, len(unmended))
	}
}

type overlay struct {
	base  mutant
	patch any
}

// errorsInBases gives those in each overlay's base.
func errorsInBases(t *testing.T, overlays []overlay) [][]finding {
	t.Helper()
	p := newProject(t)
	program := "import pulumi_kubernetes as k8s\n"
	for i, one := range overlays {
		patch := object{"target": object{"kind": one.base.manifest["kind"]}, "patch": string(must(json.Marshal(one.patch))(t))}
		p.write(t, fmt.Sprint(i, "/base.json"), string(must(json.Marshal(one.base.manifest))(t)))
		p.write(t, fmt.Sprint(i, "/kustomization.yaml"), string(must(json.Marshal(object{"resources": []string{"base.json"}, "patches": []object{patch}}))(t)))
		program += fmt.Sprintf("k8s.kustomize.v2.Directory('d%d', directory='%[1]d')\n", i)
	}
	p.write(t, "__main__.py", program)
	findings := p.check(t, 1+2*len(overlays), "--kube-version", release)
	errors := make([][]finding, len(overlays))
	for i := range overlays {
		errors[i] = errorsIn(findings[fmt.Sprint(i, "/base.json")])
	}
	return errors
}

// hasSameNames reports whether a patch for one object can be meant for another.
func hasSameNames(a, b object) bool {
	nameOf := func(manifest object) any {
		metadata, _ := manifest["metadata"].(object)
		return metadata["name"]
	}
	return a["apiVersion"] == b["apiVersion"] && a["kind"] == b["kind"] && nameOf(a) == nameOf(b)
}

// difference is a place that a patch sets, or that it removes.
type difference struct {
	at        location
	isRemoved bool
}

func differences(from, to any, at location) (all []difference) {
	if reflect.DeepEqual(from, to) {
		return nil
	}
	oldItems, wasList := from.([]any)
	newItems, isList := to.([]any)
	if wasList && isList && len(oldItems) == len(newItems) {
		for i := range newItems {
			all = append(all, differences(oldItems[i], newItems[i], at.then(i))...)
		}
		return all
	}
	oldFields, wasObject := from.(object)
	newFields, isObject := to.(object)
	if !wasObject || !isObject {
		return []difference{{at: at}}
	}
	for _, key := range keysOf(newFields) {
		all = append(all, differences(oldFields[key], newFields[key], at.then(key))...)
	}
	for _, key := range keysOf(oldFields) {
		if _, stays := newFields[key]; !stays {
			all = append(all, difference{at.then(key), true})
		}
	}
	return all
}

func isPosition(step any) bool {
	_, isNumber := step.(int)
	return isNumber
}

func jsonPatch(changed []difference, wanted object) (operations []object) {
	for _, one := range changed {
		pointer := ""
		for _, step := range one.at {
			pointer += "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(fmt.Sprint(step))
		}
		switch {
		case one.isRemoved:
			operations = append(operations, object{"op": "remove", "path": pointer})
		case isPosition(one.at[len(one.at)-1]):
			operations = append(operations, object{"op": "replace", "path": pointer, "value": valueAt(wanted, one.at)})
		default:
			operations = append(operations, object{"op": "add", "path": pointer, "value": valueAt(wanted, one.at)})
		}
	}
	return operations
}

// mergePatch has the whole of each list that differs.
func mergePatch(changed []difference, wanted object) object {
	patch := object{"apiVersion": wanted["apiVersion"], "kind": wanted["kind"], "metadata": object{"name": "any"}}
	for _, one := range changed {
		if position := slices.IndexFunc(one.at, isPosition); position >= 0 {
			one = difference{at: one.at[:position]}
		}
		owner := patch
		for _, step := range one.at.parent() {
			inner := object{}
			earlier, _ := owner[step.(string)].(object)
			maps.Copy(inner, earlier)
			owner[step.(string)], owner = inner, inner
		}
		key := one.at[len(one.at)-1].(string)
		owner[key] = nil
		if !one.isRemoved {
			owner[key] = valueAt(wanted, one.at)
		}
	}
	return patch
}
