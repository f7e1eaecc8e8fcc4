package defaults

import corev1 "k8s.io/api/core/v1"

func setVolumeDefaults(part any) {
	const mode, keyring = 0o644, "/etc/ceph/keyring"
	switch it := part.(type) {
	case *corev1.Volume:
		fill(&it.VolumeSource, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
	case *corev1.ImageVolumeSource:
		fill(&it.PullPolicy, pullPolicy(it.Reference))
	case *corev1.SecretVolumeSource:
		point(&it.DefaultMode, mode)
	case *corev1.ConfigMapVolumeSource:
		point(&it.DefaultMode, mode)
	case *corev1.DownwardAPIVolumeSource:
		point(&it.DefaultMode, mode)
	case *corev1.ProjectedVolumeSource:
		point(&it.DefaultMode, mode)
	case *corev1.ServiceAccountTokenProjection:
		point(&it.ExpirationSeconds, 3600)
	case *corev1.HostPathVolumeSource:
		point(&it.Type, corev1.HostPathUnset)
	case *corev1.PersistentVolumeSpec:
		fill(&it.PersistentVolumeReclaimPolicy, corev1.PersistentVolumeReclaimRetain)
		point(&it.VolumeMode, corev1.PersistentVolumeFilesystem)
	case *corev1.PersistentVolumeClaim:
		fill(&it.Status.Phase, corev1.ClaimPending)
	case *corev1.PersistentVolumeClaimSpec:
		point(&it.VolumeMode, corev1.PersistentVolumeFilesystem)
	case *corev1.ISCSIVolumeSource:
		fill(&it.ISCSIInterface, "default")
	case *corev1.ISCSIPersistentVolumeSource:
		fill(&it.ISCSIInterface, "default")
	case *corev1.RBDVolumeSource:
		fill(&it.RBDPool, "rbd")
		fill(&it.RadosUser, "admin")
		fill(&it.Keyring, keyring)
	case *corev1.RBDPersistentVolumeSource:
		fill(&it.RBDPool, "rbd")
		fill(&it.RadosUser, "admin")
		fill(&it.Keyring, keyring)
	case *corev1.ScaleIOVolumeSource:
		fill(&it.StorageMode, "ThinProvisioned")
		fill(&it.FSType, "xfs")
	case *corev1.ScaleIOPersistentVolumeSource:
		fill(&it.StorageMode, "ThinProvisioned")
		fill(&it.FSType, "xfs")
	case *corev1.AzureDiskVolumeSource:
		point(&it.CachingMode, corev1.AzureDataDiskCachingReadWrite)
		point(&it.Kind, corev1.AzureSharedBlobDisk)
		point(&it.FSType, "ext4")
		point(&it.ReadOnly, false)
	}
}
