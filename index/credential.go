package index

// CredentialGroup is the group of the protocol between a client and its exec credential plugin.
const CredentialGroup = "client.authentication.k8s.io"

// Credentials lists the versions of that protocol, the one to move to first: v1 needs a further field.
// No cluster serves them. The releases are those of client-go.
func Credentials() []*Kind { return credentials }

var credentials = []*Kind{
	{Pair: Pair{CredentialGroup + "/v1beta1", "ExecCredential"}, Auxiliary: true},
	{Pair: Pair{CredentialGroup + "/v1", "ExecCredential"}, Auxiliary: true},
	{
		Pair: Pair{CredentialGroup + "/v1alpha1", "ExecCredential"}, Auxiliary: true,
		RemovedIn: 24, Replacement: Pair{CredentialGroup + "/v1beta1", "ExecCredential"},
	},
}
