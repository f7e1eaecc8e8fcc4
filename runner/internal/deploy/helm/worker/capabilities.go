package worker

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	"k8s.io/client-go/kubernetes/scheme"
)

// Since this version of Kubernetes, new beta APIs are off by default, as alpha APIs always were.
const betaOffSince = 24

// unlinkedAPIs are those that client-go does not register, with the first version that serves them and the first that does not.
var unlinkedAPIs = []struct {
	version, kind string
	from, until   int
}{
	{"apiregistration.k8s.io/v1", "APIService", 10, 0},
	{"apiregistration.k8s.io/v1beta1", "APIService", 7, 22},
	{"autoscaling/v2beta1", "HorizontalPodAutoscaler", 8, 25},
	{"autoscaling/v2beta2", "HorizontalPodAutoscaler", 12, 26},
	{"policy/v1beta1", "PodSecurityPolicy", 10, 25},
}

// capabilitiesOf tells templates what a stock cluster of Kubernetes 1.minor serves. Helm's default
// lists every version that ever was, which leads charts to choose removed APIs.
func capabilitiesOf(minor int, extra []string) *common.Capabilities {
	capabilities := common.DefaultCapabilities.Copy()
	if minor == 0 {
		minor, _ = strconv.Atoi(capabilities.KubeVersion.Minor)
	}
	capabilities.KubeVersion = common.KubeVersion{Version: fmt.Sprintf("v1.%d.0", minor), Major: "1", Minor: strconv.Itoa(minor)}
	served := slices.Clone(extra)
	add := func(version, kind string, from, until int) {
		offByDefault := strings.Contains(version, "alpha") || strings.Contains(version, "beta") && from >= betaOffSince
		if !offByDefault && from <= minor && (until == 0 || minor < until) {
			served = append(served, version, version+"/"+kind)
		}
	}
	for kind, goType := range scheme.Scheme.AllKnownTypes() {
		var from, until int
		object := reflect.New(goType).Interface()
		if api, ok := object.(interface{ APILifecycleRemoved() (int, int) }); ok {
			_, until = api.APILifecycleRemoved()
		}
		if api, ok := object.(interface{ APILifecycleIntroduced() (int, int) }); ok {
			_, from = api.APILifecycleIntroduced()
			add(kind.GroupVersion().String(), kind.Kind, from, until)
		}
	}
	for _, api := range unlinkedAPIs {
		add(api.version, api.kind, api.from, api.until)
	}
	slices.Sort(served)
	capabilities.APIVersions = slices.Compact(served)
	return capabilities
}
