package defaults

import (
	"maps"
	"math"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
)

func setWorkloadDefaults(part any, minor int) {
	switch it := part.(type) {
	case *appsv1.DeploymentSpec:
		point(&it.Replicas, 1)
		point(&it.RevisionHistoryLimit, 10)
		point(&it.ProgressDeadlineSeconds, 600)
		if fill(&it.Strategy.Type, appsv1.RollingUpdateDeploymentStrategyType); it.Strategy.Type == appsv1.RollingUpdateDeploymentStrategyType {
			point(&it.Strategy.RollingUpdate, appsv1.RollingUpdateDeployment{})
			point(&it.Strategy.RollingUpdate.MaxUnavailable, intstr.FromString("25%"))
			point(&it.Strategy.RollingUpdate.MaxSurge, intstr.FromString("25%"))
		}
	case *appsv1.DaemonSetSpec:
		point(&it.RevisionHistoryLimit, 10)
		if fill(&it.UpdateStrategy.Type, appsv1.RollingUpdateDaemonSetStrategyType); it.UpdateStrategy.Type == appsv1.RollingUpdateDaemonSetStrategyType {
			point(&it.UpdateStrategy.RollingUpdate, appsv1.RollingUpdateDaemonSet{})
			point(&it.UpdateStrategy.RollingUpdate.MaxUnavailable, intstr.FromInt32(1))
		}
	case *appsv1.RollingUpdateDaemonSet:
		point(&it.MaxUnavailable, intstr.FromInt32(0))
		point(&it.MaxSurge, intstr.FromInt32(0))
	case *appsv1.StatefulSetSpec:
		setStatefulSetDefaults(it, minor)
	case *appsv1.ReplicaSetSpec:
		point(&it.Replicas, 1)
	case *corev1.ReplicationController:
		if point(&it.Spec.Replicas, 1); it.Spec.Template != nil {
			inherit(&it.Spec.Selector, it.Spec.Template.Labels)
			inherit(&it.Labels, it.Spec.Template.Labels)
		}
	case *batchv1.Job:
		setJobDefaults(it)
	case *batchv1.PodFailurePolicyOnPodConditionsPattern:
		fill(&it.Status, corev1.ConditionTrue)
	case *batchv1.CronJobSpec:
		fill(&it.ConcurrencyPolicy, batchv1.AllowConcurrent)
		point(&it.Suspend, false)
		point(&it.SuccessfulJobsHistoryLimit, 3)
		point(&it.FailedJobsHistoryLimit, 1)
	case *autoscalingv1.HorizontalPodAutoscalerSpec:
		point(&it.MinReplicas, 1)
	case *autoscalingv2.HorizontalPodAutoscalerSpec:
		setAutoscalerDefaults(it)
	}
}

func inherit(labels *map[string]string, from map[string]string) {
	if len(*labels) == 0 {
		*labels = maps.Clone(from)
	}
}

func setStatefulSetDefaults(spec *appsv1.StatefulSetSpec, minor int) {
	point(&spec.Replicas, 1)
	point(&spec.RevisionHistoryLimit, 10)
	fill(&spec.PodManagementPolicy, appsv1.OrderedReadyPodManagement)
	point(&spec.PersistentVolumeClaimRetentionPolicy, appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{})
	fill(&spec.PersistentVolumeClaimRetentionPolicy.WhenDeleted, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	fill(&spec.PersistentVolumeClaimRetentionPolicy.WhenScaled, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	for i := range spec.VolumeClaimTemplates {
		spec.VolumeClaimTemplates[i].APIVersion, spec.VolumeClaimTemplates[i].Kind = "v1", "PersistentVolumeClaim"
	}

	strategy := &spec.UpdateStrategy
	if strategy.Type == "" {
		strategy.Type = appsv1.RollingUpdateStatefulSetStrategyType
		point(&strategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{})
	}
	if strategy.Type == appsv1.RollingUpdateStatefulSetStrategyType && strategy.RollingUpdate != nil {
		point(&strategy.RollingUpdate.Partition, 0)
		if history.Keeps(minor, "apps/v1.RollingUpdateStatefulSetStrategy", "maxUnavailable") {
			point(&strategy.RollingUpdate.MaxUnavailable, intstr.FromInt32(1))
		}
	}
}

func setJobDefaults(job *batchv1.Job) {
	spec := &job.Spec
	inherit(&job.Labels, spec.Template.Labels)
	if spec.Parallelism == nil {
		point(&spec.Completions, 1)
	}
	point(&spec.Parallelism, 1)
	if spec.BackoffLimitPerIndex != nil {
		point(&spec.BackoffLimit, math.MaxInt32)
	}
	point(&spec.BackoffLimit, 6)
	if spec.PodFailurePolicy != nil {
		point(&spec.PodReplacementPolicy, batchv1.Failed)
	}
	point(&spec.PodReplacementPolicy, batchv1.TerminatingOrFailed)
	point(&spec.CompletionMode, batchv1.NonIndexedCompletion)
	point(&spec.Suspend, false)
	point(&spec.ManualSelector, false)
}

func setAutoscalerDefaults(spec *autoscalingv2.HorizontalPodAutoscalerSpec) {
	point(&spec.MinReplicas, 1)
	if len(spec.Metrics) == 0 {
		target := autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: new(int32(80))}
		spec.Metrics = []autoscalingv2.MetricSpec{{
			Type: autoscalingv2.ResourceMetricSourceType, Resource: &autoscalingv2.ResourceMetricSource{Name: corev1.ResourceCPU, Target: target},
		}}
	}
	if spec.Behavior == nil {
		return
	}
	complete := func(rules **autoscalingv2.HPAScalingRules, policies ...autoscalingv2.HPAScalingPolicy) {
		point(rules, autoscalingv2.HPAScalingRules{})
		if point(&(*rules).SelectPolicy, autoscalingv2.MaxChangePolicySelect); (*rules).Policies == nil {
			(*rules).Policies = policies
		}
	}
	double := autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PercentScalingPolicy, Value: 100, PeriodSeconds: 15}
	complete(&spec.Behavior.ScaleUp, autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PodsScalingPolicy, Value: 4, PeriodSeconds: 15}, double)
	complete(&spec.Behavior.ScaleDown, double)
	point(&spec.Behavior.ScaleUp.StabilizationWindowSeconds, 0)
}
