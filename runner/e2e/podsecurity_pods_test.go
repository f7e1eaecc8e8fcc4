package e2e_test

import (
	"math/rand/v2"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// securityFuzzer makes pods in which each field that Pod Security reads is sometimes set, to a good or a bad value.
type securityFuzzer struct{ *rand.Rand }

// sometimes returns one of the values one time in five, and otherwise nil.
func sometimes[T any](f securityFuzzer, values ...T) *T {
	if f.IntN(5) > 0 {
		return nil
	}
	return &values[f.IntN(len(values))]
}

// orZero is sometimes with the zero value for nil.
func orZero[T any](f securityFuzzer, values ...T) (value T) {
	if chosen := sometimes(f, values...); chosen != nil {
		return *chosen
	}
	return value
}

func (f securityFuzzer) pod(namespace, name string) corev1.Pod {
	pod := corev1.Pod{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Annotations: f.annotations()},
		Spec: corev1.PodSpec{
			OS:          sometimes(f, corev1.PodOS{Name: corev1.Windows}),
			HostUsers:   sometimes(f, false, false, true),
			HostIPC:     orZero(f, true, false),
			HostNetwork: orZero(f, true, false),
			HostPID:     orZero(f, true, false),
			Volumes:     f.volumes(),
		},
	}
	windows := pod.Spec.OS != nil
	common := f.context(windows)
	pod.Spec.SecurityContext = &corev1.PodSecurityContext{
		AppArmorProfile: common.AppArmorProfile, RunAsNonRoot: common.RunAsNonRoot, RunAsUser: common.RunAsUser,
		SELinuxOptions: common.SELinuxOptions, SeccompProfile: common.SeccompProfile, WindowsOptions: common.WindowsOptions,
		Sysctls: f.sysctls(),
	}
	pod.Spec.Containers = []corev1.Container{f.container("app", windows)}
	pod.Spec.InitContainers = orZero(f, []corev1.Container{f.container("setup", windows)})
	debug := corev1.EphemeralContainerCommon(f.container("debug", windows))
	pod.Spec.EphemeralContainers = orZero(f, []corev1.EphemeralContainer{{EphemeralContainerCommon: debug}})
	return pod
}

func (f securityFuzzer) annotations() map[string]string {
	annotations := map[string]string{}
	for _, key := range []string{
		"container.apparmor.security.beta.kubernetes.io/app",
		"container.seccomp.security.alpha.kubernetes.io/app",
		"container.seccomp.security.alpha.kubernetes.io/absent",
		"seccomp.security.alpha.kubernetes.io/pod",
	} {
		if profile := sometimes(f, "", "unconfined", "runtime/default", "docker/default", "localhost/own"); profile != nil {
			annotations[key] = *profile
		}
	}
	return annotations
}

func (f securityFuzzer) volumes() []corev1.Volume {
	source := sometimes(f,
		corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/data"}},
		corev1.VolumeSource{NFS: &corev1.NFSVolumeSource{Server: "files", Path: "/"}},
		corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}},
		corev1.VolumeSource{Image: &corev1.ImageVolumeSource{Reference: "data:1"}},
		corev1.VolumeSource{CSI: &corev1.CSIVolumeSource{Driver: "files"}},
	)
	if source == nil {
		return nil
	}
	return []corev1.Volume{{Name: "data", VolumeSource: *source}}
}

func (f securityFuzzer) sysctls() []corev1.Sysctl {
	names := []string{
		"kernel.msgmax", "kernel.shm_rmid_forced", "net.ipv4.ip_local_reserved_ports",
		"net.ipv4.tcp_keepalive_time", "net.ipv4.tcp_rmem", "net.ipv4.tcp_notsent_lowat",
	}
	return []corev1.Sysctl{{Name: names[f.IntN(len(names))], Value: "1"}}
}

func (f securityFuzzer) container(name string, windows bool) corev1.Container {
	probes := []corev1.Probe{
		{ProbeHandler: corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Host: orZero(f, "db")}}},
		{ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Host: orZero(f, "db")}}},
	}
	hook := corev1.LifecycleHandler{HTTPGet: &corev1.HTTPGetAction{Host: orZero(f, "db")}}
	return corev1.Container{
		Name: name, Image: "shop:1.4",
		Ports:           []corev1.ContainerPort{{ContainerPort: 80, HostPort: orZero[int32](f, 80)}},
		LivenessProbe:   sometimes(f, probes...),
		ReadinessProbe:  sometimes(f, probes...),
		StartupProbe:    sometimes(f, probes...),
		Lifecycle:       &corev1.Lifecycle{PostStart: sometimes(f, hook), PreStop: sometimes(f, hook)},
		SecurityContext: f.context(windows),
	}
}

func (f securityFuzzer) context(windows bool) *corev1.SecurityContext {
	context := &corev1.SecurityContext{
		AllowPrivilegeEscalation: sometimes(f, false, false, true),
		AppArmorProfile:          sometimes(f, corev1.AppArmorProfile{Type: "Unconfined"}, corev1.AppArmorProfile{Type: "RuntimeDefault"}),
		Privileged:               sometimes(f, false, true),
		ProcMount:                sometimes(f, corev1.DefaultProcMount, corev1.UnmaskedProcMount),
		RunAsNonRoot:             sometimes(f, false, true, true),
		RunAsUser:                sometimes[int64](f, 0, 1000),
		WindowsOptions:           sometimes(f, corev1.WindowsSecurityContextOptions{HostProcess: new(f.IntN(2) == 0)}),
		SELinuxOptions: sometimes(f,
			corev1.SELinuxOptions{Type: "container_t", Level: "s0"}, corev1.SELinuxOptions{Type: "container_engine_t"},
			corev1.SELinuxOptions{Type: "spc_t"}, corev1.SELinuxOptions{User: "root"}, corev1.SELinuxOptions{Role: "admin"},
		),
	}
	// The API server refuses these on Windows before admission is asked.
	if !windows {
		context.SeccompProfile = sometimes(f,
			corev1.SeccompProfile{Type: "Unconfined"}, corev1.SeccompProfile{Type: "RuntimeDefault"}, corev1.SeccompProfile{Type: "Localhost"},
		)
		context.Capabilities = &corev1.Capabilities{
			Add:  orZero(f, []corev1.Capability{"NET_BIND_SERVICE"}, []corev1.Capability{"CHOWN"}, []corev1.Capability{"NET_ADMIN"}),
			Drop: [][]corev1.Capability{nil, {"all"}, {"ALL"}, {"KILL", "ALL"}}[f.IntN(4)],
		}
	}
	return context
}
