package defaults

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func setNetworkDefaults(part any) {
	switch it := part.(type) {
	case *corev1.ServiceSpec:
		setServiceDefaults(it)
	case *corev1.ServicePort:
		if fill(&it.Protocol, corev1.ProtocolTCP); it.TargetPort.IntVal == 0 && it.TargetPort.StrVal == "" {
			it.TargetPort = intstr.FromInt32(it.Port)
		}
	case *corev1.EndpointPort:
		fill(&it.Protocol, corev1.ProtocolTCP)
	case *discoveryv1.EndpointPort:
		point(&it.Name, "")
		point(&it.Protocol, corev1.ProtocolTCP)
	case *networkingv1.NetworkPolicyPort:
		point(&it.Protocol, corev1.ProtocolTCP)
	case *networkingv1.NetworkPolicySpec:
		if len(it.PolicyTypes) > 0 {
			return
		}
		if it.PolicyTypes = []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}; len(it.Egress) > 0 {
			it.PolicyTypes = append(it.PolicyTypes, networkingv1.PolicyTypeEgress)
		}
	case *networkingv1.IngressClassParametersReference:
		point(&it.Scope, networkingv1.IngressClassParametersReferenceScopeCluster)
	}
}

func setServiceDefaults(spec *corev1.ServiceSpec) {
	fill(&spec.Type, corev1.ServiceTypeClusterIP)
	if fill(&spec.SessionAffinity, corev1.ServiceAffinityNone); spec.SessionAffinity == corev1.ServiceAffinityNone {
		spec.SessionAffinityConfig = nil
	} else {
		point(&spec.SessionAffinityConfig, corev1.SessionAffinityConfig{})
		point(&spec.SessionAffinityConfig.ClientIP, corev1.ClientIPConfig{})
		point(&spec.SessionAffinityConfig.ClientIP.TimeoutSeconds, corev1.DefaultClientIPServiceAffinitySeconds)
	}
	if spec.Type == corev1.ServiceTypeExternalName {
		return
	}
	point(&spec.InternalTrafficPolicy, corev1.ServiceInternalTrafficPolicyCluster)
	if spec.Type != corev1.ServiceTypeClusterIP || len(spec.ExternalIPs) > 0 {
		fill(&spec.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster)
	}
	if spec.Type == corev1.ServiceTypeLoadBalancer {
		point(&spec.AllocateLoadBalancerNodePorts, true)
	}
}
