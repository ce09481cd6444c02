package ownerkind

import (
	batchv1 "k8s.io/api/batch/v1"
	batchv1beta1 "k8s.io/api/batch/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func upgraded(old *batchv1beta1.CronJob) *batchv1.CronJob {
	return &batchv1.CronJob{ObjectMeta: old.ObjectMeta}
}

func ownedByUpgraded(pod *corev1.Pod, old *batchv1beta1.CronJob) {
	job := upgraded(old)
	pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "CronJob", Name: job.Name, UID: job.UID}}
}

func ownedByDeepCopy(pod *corev1.Pod, old *batchv1beta1.CronJob) {
	var job batchv1.CronJob
	old.ObjectMeta.DeepCopyInto(&job.ObjectMeta)
	pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "CronJob", Name: job.Name, UID: job.UID}}
}

func upgradedWithWrongKind(pod *corev1.Pod, old *batchv1beta1.CronJob) {
	job := upgraded(old)
	pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "Job", Name: job.Name, UID: job.UID}} // want `says Kind "Job"`
}

func ownedByItsModel(job *batchv1.Job) *corev1.Service {
	service := &corev1.Service{ObjectMeta: job.ObjectMeta}
	service.OwnerReferences = []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "Job", Name: service.Name, UID: service.UID}}
	service.UID = ""
	return service
}
