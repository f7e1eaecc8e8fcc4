package fleet

import "fmt"

const fluxKustomization = `---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: %s, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./%s
  sourceRef: {kind: GitRepository, name: flux-system}
`

const gitRepository = `---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: %[1]s, namespace: %[1]s}
spec:
  interval: 10m
  url: https://example.com/%[1]s.git
`

// bootstrapped is a cluster of two objects that applies its own folder.
func bootstrapped() map[string]string {
	return map[string]string{
		"cluster/flux-system/gotk-sync.yaml": fmt.Sprintf(gitRepository, "flux-system") + fmt.Sprintf(fluxKustomization, "flux-system", "cluster"),
	}
}

// fluxKustomizations depend on each other as a binary tree.
func fluxKustomizations(size int) (Tree, error) {
	files := bootstrapped()
	for index := range size {
		name := fmt.Sprint("app-", index)
		text := fmt.Sprintf(fluxKustomization, name, "apps/"+name)
		if index > 0 {
			text += fmt.Sprintf("  dependsOn: [{name: app-%d}]\n", index/2)
		}
		files["cluster/"+name+".yaml"], files["apps/"+name+"/settings.yaml"] = text, faultyConfigMap(index)
	}
	return Tree{Files: files, Objects: 2 + 2*size, Findings: size}, nil
}

func remoteReleases(size int) (Tree, error) {
	const release = `---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: %[1]s, namespace: %[1]s}
spec:
  interval: 10m
  chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: %[1]s}}}
---
`
	files := bootstrapped()
	for index := range size {
		name := fmt.Sprint("app-", index)
		files["cluster/"+name+".yaml"] = fmt.Sprintf(gitRepository+release, name) + faultyConfigMap(index)
	}
	return Tree{Files: files, Objects: 2 + 3*size, Findings: size}, nil
}

// looseApplications are each a root of their own.
func looseApplications(size int) (Tree, error) {
	const application = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: %[1]s, namespace: argocd}
spec:
  project: default
  destination: {server: https://kubernetes.default.svc, namespace: %[1]s}
  source: {repoURL: https://example.com/fleet.git, path: apps/%[1]s}
`
	files := map[string]string{}
	for index := range size {
		name := fmt.Sprint("app-", index)
		files["argo/"+name+".yaml"], files["apps/"+name+"/settings.yaml"] = fmt.Sprintf(application, name), faultyConfigMap(index)
	}
	return Tree{Files: files, Objects: 2 * size, Findings: size}, nil
}
