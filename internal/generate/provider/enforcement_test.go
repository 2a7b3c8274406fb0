package main

import (
	"slices"
	"testing"

	"pulumi-k8s-ls/index"
)

func portType() map[string]*index.Schema {
	enum := func() *index.Schema { return &index.Schema{Type: index.String, Enum: []string{"TCP"}} }
	return map[string]*index.Schema{"Port": {
		Required: []string{"ignored", "measured", "unclear", "unmeasured"},
		Fields: map[string]*index.Schema{
			"measured": {Items: enum()}, "ignored": enum(), "unclear": enum(), "unmeasured": enum(), "plain": {},
		},
	}}
}

func TestOnlyWhatIsEnforcedCanBeAnError(t *testing.T) {
	types := portType()
	err := applyEnforcement(types, "heading\n"+
		"Port\tmeasured\trequired\tenforced\t\nPort\tmeasured\tenum\tenforced\tSCTP TCP\n"+
		"Port\tignored\trequired\tignored\t\nPort\tignored\tenum\tignored\t\n"+
		"Port\tunclear\trequired\tunclear\t\nPort\tunclear\tenum\tunclear\t\n")
	if err != nil {
		t.Fatal(err)
	}
	port := types["Port"]
	for _, key := range port.Required {
		needed, closed := port.Needs(key), !port.Field(key).Element().Open
		if want := key == "measured"; needed != want || closed != want {
			t.Errorf("%s: needed is %v and closed is %v, want %v", key, needed, closed, want)
		}
	}
	if got := port.Field("measured").Items.Enum; !slices.Equal(got, []string{"SCTP", "TCP"}) {
		t.Errorf("got the values %q, want the server's too", got)
	}
}

func TestARowThatFitsNothingIsAnError(t *testing.T) {
	for _, row := range []string{
		"Port\tmeasured", "Gone\tmeasured\tenum\tenforced\t", "Port\tgone\trequired\tenforced\t", "Port\tplain\tenum\tenforced\t",
	} {
		if applyEnforcement(portType(), "heading\n"+row) == nil {
			t.Errorf("%q was applied", row)
		}
	}
}
