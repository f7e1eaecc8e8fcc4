// Package apiserver runs a throwaway kube-apiserver on loopback and asks it for verdicts.
package apiserver

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/client-go/util/cert"
)

const (
	loopback     = "127.0.0.1"
	startTimeout = 5 * time.Minute
	logTailBytes = 2000
)

// Every admission plugin that is on by default. Each reads or stands for a cluster's state.
var admissionPlugins = []string{
	"CertificateApproval", "CertificateSigning", "CertificateSubjectRestriction", "ClusterTrustBundleAttest",
	"DefaultIngressClass", "DefaultStorageClass", "DefaultTolerationSeconds", "LimitRanger",
	"MutatingAdmissionPolicy", "MutatingAdmissionWebhook", "NamespaceLifecycle", "PersistentVolumeClaimResize",
	"PodSecurity", "PodTopologyLabels", "Priority", "ResourceQuota", "RuntimeClass", "ServiceAccount",
	"StorageObjectInUseProtection", "TaintNodesByCondition", "ValidatingAdmissionPolicy", "ValidatingAdmissionWebhook",
}

// Options say which server to run.
type Options struct {
	// Binary is kube-apiserver, of any version from 1.29.
	Binary string
	// Cluster leaves admission on, and runs the kube-controller-manager that lies beside Binary.
	Cluster bool
}

// With starts etcd from PATH and the server, calls use, and stops them.
// The context given to use ends if any of the programs does.
func With(ctx context.Context, options Options, use func(context.Context, *Server) error) (err error) {
	binary, err := exec.LookPath(options.Binary)
	if err == nil {
		binary, err = filepath.Abs(binary)
	}
	if err != nil {
		return fmt.Errorf("finding the server: %w", err)
	}
	usage, err := exec.CommandContext(ctx, binary, "--help").Output()
	if err != nil {
		return fmt.Errorf("running %s: %w", binary, err)
	}
	// A server refuses to turn off a plugin that it does not have.
	_, usage, _ = bytes.Cut(usage, []byte("--disable-admission-plugins strings"))
	usage, _, _ = bytes.Cut(usage, []byte("\n"))
	off := slices.DeleteFunc(slices.Clone(admissionPlugins), func(name string) bool { return options.Cluster || !bytes.Contains(usage, []byte(name)) })

	folder, err := os.MkdirTemp("", "crosscheck-apiserver-")
	if err != nil {
		return fmt.Errorf("making the server's folder: %w", err)
	}
	var running sync.WaitGroup
	ctx, stop := context.WithCancelCause(ctx)
	defer func() {
		stop(nil)
		running.Wait()
		err = errors.Join(err, os.RemoveAll(folder))
	}()

	ports, err := freePorts(3)
	if err != nil {
		return err
	}
	server, err := newServer(folder, ports[0])
	if err != nil {
		return err
	}
	for _, line := range commandLines(binary, off, ports[0], ports[1], ports[2]) {
		running.Go(func() { stop(run(ctx, folder, line)) })
	}
	err = waitFor(ctx, "kube-apiserver", func() bool {
		code, err := server.call(ctx, "/readyz", nil, nil)
		return err == nil && code == http.StatusOK
	})
	if err != nil {
		return err
	}
	if options.Cluster {
		running.Go(func() { stop(run(ctx, folder, controllersLine(binary))) })
	}
	return use(ctx, server)
}

// controllersLine runs the controllers that make objects or count them. No Pod ever starts.
func controllersLine(server string) []string {
	return []string{
		filepath.Join(filepath.Dir(server), "kube-controller-manager"), "--kubeconfig=kubeconfig", "--secure-port=0", "--leader-elect=false",
		"--root-ca-file=cert.pem", "--kube-api-qps=500", "--kube-api-burst=500",
		"--controllers=cronjob,daemonset,deployment,ephemeral-volume,job,replicaset,replicationcontroller," +
			"resource-claim-controller,resourcequota,root-ca-cert-publisher,serviceaccount,statefulset",
	}
}

const kubeconfig = `{apiVersion: v1, kind: Config, current-context: oracle,
  contexts: [{name: oracle, context: {cluster: oracle, user: oracle}}],
  clusters: [{name: oracle, cluster: {server: %q, certificate-authority: cert.pem}}],
  users: [{name: oracle, user: {token: %q}}]}
`

func commandLines(binary string, pluginsOff []string, serverPort, storePort, peerPort string) [][]string {
	store, peer := "http://"+net.JoinHostPort(loopback, storePort), "http://"+net.JoinHostPort(loopback, peerPort)
	return [][]string{{
		"etcd", "--data-dir=data", "--unsafe-no-fsync", "--listen-client-urls=" + store, "--advertise-client-urls=" + store,
		"--listen-peer-urls=" + peer, "--initial-advertise-peer-urls=" + peer, "--initial-cluster=default=" + peer,
	}, {
		binary, "--etcd-servers=" + store,
		"--bind-address=" + loopback, "--advertise-address=" + loopback, "--secure-port=" + serverPort,
		"--tls-cert-file=cert.pem", "--tls-private-key-file=key.pem",
		"--token-auth-file=tokens.csv", "--anonymous-auth=false",
		"--service-account-issuer=oracle", "--service-account-key-file=key.pem", "--service-account-signing-key-file=key.pem",
		"--service-cluster-ip-range=10.96.0.0/16,fd00:96::/112", "--endpoint-reconciler-type=none",
		"--allow-privileged", "--enable-priority-and-fairness=false",
		"--disable-admission-plugins=" + strings.Join(pluginsOff, ","),
	}}
}

// run returns when the program has ended, which is always a failure while the server is wanted.
func run(ctx context.Context, folder string, line []string) error {
	var log bytes.Buffer
	command := exec.CommandContext(ctx, line[0], line[1:]...)
	command.Dir, command.Stdout, command.Stderr = folder, &log, &log
	if err := command.Run(); err != nil {
		return fmt.Errorf("running %s: %w\n%s", line[0], err, log.Bytes()[max(0, log.Len()-logTailBytes):])
	}
	return fmt.Errorf("%s stopped", line[0])
}

// newServer writes a fresh certificate and token to the folder, and returns a client that uses them.
func newServer(folder, port string) (*Server, error) {
	certificate, key, err := cert.GenerateSelfSignedCertKey(loopback, nil, nil)
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	token, address := rand.Text(), "https://"+net.JoinHostPort(loopback, port)
	files := map[string][]byte{
		"cert.pem":   certificate,
		"key.pem":    key,
		"kubeconfig": fmt.Appendf([]byte("---\n"), kubeconfig, address, token),
		"tokens.csv": []byte(token + ",oracle,oracle,system:masters\n"),
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			return nil, fmt.Errorf("setting up the server: %w", err)
		}
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}
	return &Server{
		address:   address,
		token:     token,
		client:    &http.Client{Transport: transport, Timeout: time.Minute},
		resources: map[string][]resource{},
	}, nil
}

// freePorts holds each port until it has them all, so that they differ.
func freePorts(count int) (ports []string, err error) {
	for range count {
		listener, listenErr := net.Listen("tcp", net.JoinHostPort(loopback, "0"))
		if listenErr != nil {
			return nil, fmt.Errorf("finding a free port: %w", listenErr)
		}
		defer func() { err = errors.Join(err, listener.Close()) }()
		ports = append(ports, strings.TrimPrefix(listener.Addr().String(), loopback+":"))
	}
	return ports, nil
}

func waitFor(ctx context.Context, what string, ready func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for !ready() {
		select {
		case <-ctx.Done():
			return fmt.Errorf("waiting for %s: %w", what, context.Cause(ctx))
		case <-time.After(time.Second / 4):
		}
	}
	return nil
}
