package manifest

import "context"

// Applier is the program that sends an object to the API server.
type Applier string

// The appliers.
const (
	// Unclaimed objects are applied in a way that the repository does not tell.
	Unclaimed Applier = ""
	Helm      Applier = "helm"
	Flux      Applier = "flux"
	ArgoCD    Applier = "argocd"
)

// Method is the way in which an applier sends objects. It is empty where that is not known.
type Method string

// The methods.
const (
	ClientSide Method = "client-side"
	ServerSide Method = "server-side"
	// Replace is `kubectl create` or `kubectl replace`.
	Replace Method = "replace"
)

// Delivery is how the objects of one unit reach a cluster.
type Delivery struct {
	// Unit is the name of what is applied.
	Unit string
	// Owner is the object that has it applied, such as a Flux Kustomization, or nil.
	Owner   *Object
	Applier Applier
	Method  Method
	// NeedsNamespace says that the applier has no namespace for the objects that name none.
	NeedsNamespace bool
	// Members names the unit's objects, if some of them are hooks and so are applied at another time than the rest.
	Members []Ref
	// Claimed says that a deployer reaches the unit, so that nothing else can fill its placeholders.
	Claimed bool
	// AwaitsNamespace says that no deployer is seen to reach the unit, though the repository has one, which may give it a namespace.
	AwaitsNamespace bool
	// Doubts hold for every error in the unit.
	Doubts []Doubt
	// Fixture is the folder of tests that the unit lies in, outside which its CRDs count for little.
	Fixture string
	// Again, for a unit with a chart, renders it as a later upgrade would, to show what is left to chance.
	Again func(context.Context) []*Object
}

// IsUndeployed reports whether the unit is known not to be deployed.
func (d *Delivery) IsUndeployed() bool {
	for _, doubt := range d.Doubts {
		if doubt.Undeployed {
			return true
		}
	}
	return false
}
