package index

// optional lists the pairs that an operator's usual CRDs leave out, with what serves them.
var optional = map[Pair]string{
	{"monitoring.coreos.com/v1beta1", "AlertmanagerConfig"}: "the operator's full set of CRDs and its conversion webhook",
}

// Prerequisite says what a cluster needs, besides the operator's release, to serve a kind of the catalogue. It is mostly empty.
func (k *Kind) Prerequisite() string {
	if k.Origin != FromCatalog {
		return ""
	}
	if life := k.Life(); life != nil && k.Installed != nil && life.Operator != k.Installed.Operator {
		return "the " + OperatorNamed(life.Operator).Channel + " channel"
	}
	return optional[k.Pair]
}

func (k *Kind) isOptional() bool { return k.Origin == FromCatalog && optional[k.Pair] != "" }
