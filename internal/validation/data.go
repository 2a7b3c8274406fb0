package validation

import (
	"encoding/base64"
	"encoding/json"
	"slices"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file holds the checks on the data of a ConfigMap or a Secret.

func dataKeysDiffer(c *checker, configMap value, _ []string) {
	for entry := range configMap.get("binaryData").entries {
		if isSeen(entry) && configMap.get("data", entry.Key).only != nil {
			c.report(Inconsistent, entry, entry.KeyNode, "keep one of them", "%s is a key of both data and binaryData", text.Quote(entry.Key))
		}
	}
}

// secretKeys lists the keys that each type of Secret needs. Of those in an inner list, one is enough.
var secretKeys = map[string][][]string{
	"kubernetes.io/tls":              {{"tls.crt"}, {"tls.key"}},
	"kubernetes.io/dockerconfigjson": {{".dockerconfigjson"}},
	"kubernetes.io/dockercfg":        {{".dockercfg"}},
	"kubernetes.io/basic-auth":       {{"username", "password"}},
	"kubernetes.io/ssh-auth":         {{"ssh-privatekey"}},
}

func dataSuitsType(c *checker, secret value, _ []string) {
	const accountName = "kubernetes.io/service-account.name"
	given := secret.get("type")
	name, _ := given.text()
	if name == "kubernetes.io/service-account-token" && secret.get("metadata", "annotations", accountName).isEmpty() {
		c.report(Missing, given.only, given.only.Value.At(), "add the annotation "+accountName, "this Secret is a token, and names no ServiceAccount")
	}
	mayHave := func(key string) bool {
		return mayHaveKey(secret.get("data", key)) || mayHaveKey(secret.get("stringData", key))
	}
	for _, keys := range secretKeys[name] {
		if !slices.ContainsFunc(keys, mayHave) {
			c.report(Missing, given.only, given.only.Value.At(), "add "+text.Either(keys)+" to data or stringData", "this Secret lacks a key that the type %s requires", name)
		} else if key := keys[0]; key[0] == '.' {
			c.checkRegistryLogin(secret, key)
		}
	}
}

// mayHaveKey counts a null, which the cluster takes for empty data.
func mayHaveKey(entry value) bool {
	isSent := func(arm resource.Part) bool { return !arm.Value.IsUndefined() }
	return entry.hidden || slices.ContainsFunc(entry.arms, isSent)
}

// checkRegistryLogin does not show the value. What stringData has takes the place of what data has.
func (c *checker) checkRegistryLogin(secret value, key string) {
	report := func(part *resource.Part, content []byte) {
		if json.Unmarshal(content, &map[string]any{}) != nil {
			c.report(Invalid, part, part.Value.At(), `write it like {"auths": {}}`, "%s is not a JSON object", part.Label())
		}
	}
	plain, encoded := secret.get("stringData", key), secret.get("data", key)
	if written, known := plain.text(); known && plain.only != nil {
		report(plain.only, []byte(written))
	}
	if written, known := encoded.text(); known && plain.isAbsent() && encoded.only != nil {
		if content, err := base64.StdEncoding.DecodeString(written); err == nil {
			report(encoded.only, content)
		}
	}
}
