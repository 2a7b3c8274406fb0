package main

import (
	"encoding/json"
	"testing"
)

func TestSpelling(t *testing.T) {
	for _, test := range []struct {
		name, want string
		// schemas are the versions of the kind "dnszone".
		schemas []string
	}{
		{"doc comment", "DNSZone", []string{`{"description": "DNSZone holds records."}`}},
		{"article and quotes", "DNSZone", []string{"{\"description\": \"The `DNSZone` resource.\"}"}},
		{"spec comment", "DnsZone", []string{`{"properties": {"spec": {"description": "DnsZoneSpec is wanted."}}}`}},
		{"status comment", "DnsZone", []string{`{"properties": {"status": {"description": "DnsZoneStatus is seen."}}}`}},
		{"kube-rs", "DNSZone", []string{`{"description": "Auto-generated derived type for DNSZoneSpec via a macro"}`}},
		{"another version", "DNSZone", []string{`{}`, `{"description": "DNSZone holds records."}`}},
		{"declared in lower case", "dnszone", []string{`{"description": "DNSZone", "properties": {"kind": {"enum": ["dnszone"]}}}`}},
		{"default", "DNSzone", []string{`{"properties": {"kind": {"default": "DNSzone"}}}`}},
		{"extension", "DNSZone", []string{`{"x-kubernetes-group-version-kind": [{"kind": "DNSZone"}]}`}},
		{"scaffold over comment", "DNSZone", []string{
			`{"description": "DNSZone is the Schema for the zones API", "properties": {"spec": {"description": "DnsZoneSpec"}}}`,
		}},

		{"no evidence", "", []string{`{"description": "Holds records."}`}},
		{"lower-case prose", "", []string{`{"description": "dnszone holds records."}`}},
		{"camel-case prose", "", []string{`{"description": "dnsZone holds records."}`}},
		{"passing mention", "", []string{`{"description": "Runs the DNSZONE statement."}`}},
		{"longer word", "", []string{`{"description": "DNSZones hold records."}`}},
		{"comments differ", "", []string{`{"description": "Dnszone", "properties": {"spec": {"description": "DNSZoneSpec"}}}`}},
		{"versions differ", "", []string{`{"description": "DNSZone"}`, `{"description": "DnsZone"}`}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var clues []clue
			for _, text := range test.schemas {
				var schema outline
				if err := json.Unmarshal([]byte(text), &schema); err != nil {
					t.Fatal(err)
				}
				clues = append(clues, schema.clues("dnszone")...)
			}
			if got := agreedSpelling(clues); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
