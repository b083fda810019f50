// Package dev_test runs the pennant binary and hack/dev.sh as a person would.
package dev_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) {
	log.SetLogger(logr.Discard()) // or controller-runtime prints a stack trace
	testenv.Main(m)
}

const patience = 2 * time.Minute

// program is a running command, in a process group of its own as a shell's job is.
type program struct {
	cmd    *exec.Cmd
	exited chan struct{}

	mu     sync.Mutex
	output strings.Builder
}

func start(t *testing.T, cmd *exec.Cmd) *program {
	t.Helper()
	p := &program{cmd: cmd, exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = p, p, &syscall.SysProcAttr{Setpgid: true}
	cmd.WaitDelay = time.Second // a child that was left behind holds the output open
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = cmd.Wait()
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.signal(syscall.SIGTERM)
		p.wait(t)
		if t.Failed() || strings.Contains(p.printed(), "DATA RACE") {
			t.Errorf("%s printed:\n%s", cmd, p.printed())
		}
	})
	return p
}

func (p *program) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

func (p *program) printed() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

func (p *program) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// await returns the submatches of the first line of output that matches.
func (p *program) await(t *testing.T, pattern string) (match []string) {
	t.Helper()
	line := regexp.MustCompile("(?m)" + pattern)
	testkit.Eventually(t, func() error {
		running := p.running()
		if match = line.FindStringSubmatch(p.printed()); match != nil {
			return nil
		}
		if !running {
			t.Fatalf("it exited with no line like %q", pattern)
		}
		return fmt.Errorf("no line like %q", pattern)
	})
	return match
}

// signal signals the whole job, as a terminal does.
func (p *program) signal(signal syscall.Signal) {
	if p.running() {
		_ = syscall.Kill(-p.cmd.Process.Pid, signal)
	}
}

// wait returns the exit status.
func (p *program) wait(t *testing.T) int {
	t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.signal(syscall.SIGKILL)
		t.Fatalf("%s did not exit", p.cmd)
	}
	return p.cmd.ProcessState.ExitCode()
}

// interrupt presses Ctrl-C, and checks that the exit is clean and leaves none of the named children.
func (p *program) interrupt(t *testing.T, want ...string) {
	t.Helper()
	children := p.children(t, want...)
	p.signal(syscall.SIGINT)
	if status := p.wait(t); status != 0 {
		t.Errorf("exit status %d after Ctrl-C", status)
	}
	if err := gone(t, children...); err != nil {
		t.Error(err)
	}
}

type child struct {
	pid, parent int
	name        string
}

// processes lists those of the machine, less the ones that have exited.
func processes(t *testing.T) (all []child) {
	t.Helper()
	table, err := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "stat=", "-o", "args=").Output()
	if err != nil {
		t.Fatalf("ps, which is in the package procps: %v", err)
	}
	for line := range strings.Lines(string(table)) {
		if columns := strings.Fields(line); len(columns) >= 4 && !strings.HasPrefix(columns[2], "Z") {
			pid, _ := strconv.Atoi(columns[0])
			parent, _ := strconv.Atoi(columns[1])
			all = append(all, child{pid, parent, filepath.Base(columns[3])})
		}
	}
	return all
}

// children returns the program's descendants, once the wanted ones are among them.
func (p *program) children(t *testing.T, want ...string) (found []child) {
	t.Helper()
	testkit.Eventually(t, func() error {
		all := processes(t)
		found = []child{{pid: p.cmd.Process.Pid}}
		for i := 0; i < len(found); i++ {
			found = append(found, slices.DeleteFunc(slices.Clone(all), func(c child) bool { return c.parent != found[i].pid })...)
		}
		found = found[1:]
		for _, name := range want {
			if !slices.ContainsFunc(found, func(c child) bool { return c.name == name }) {
				return fmt.Errorf("no %s among the children %v", name, found)
			}
		}
		return nil
	})
	return found
}

func gone(t *testing.T, children ...child) (err error) {
	t.Helper()
	for _, c := range processes(t) {
		if slices.ContainsFunc(children, func(known child) bool { return known.pid == c.pid }) {
			err = errors.Join(err, fmt.Errorf("%s (%d) is still running", c.name, c.pid))
		}
	}
	return err
}

// session is a pennant dev that has started.
type session struct {
	*program
	dataDir, xdsAddress string
	client              client.Client
}

func launch(t *testing.T, dataDir string, args ...string) *program {
	t.Helper()
	return start(t, exec.Command(testenv.Pennant(t), append([]string{"dev", "--data-dir", dataDir}, args...)...))
}

func startDev(t *testing.T, dataDir string, args ...string) *session {
	t.Helper()
	s := &session{program: launch(t, dataDir, args...), dataDir: dataDir}
	t.Cleanup(func() {
		if text, _ := os.ReadFile(filepath.Join(dataDir, "pennant.log")); t.Failed() {
			t.Logf("pennant.log:\n%s", text)
		}
	})
	s.xdsAddress = s.await(t, `^Pennant serves xDS at (\S+) `)[1]
	config, err := clientcmd.BuildConfigFromFlags("", s.kubeconfig())
	check(t, err)
	config.QPS = -1
	scheme, err := frontend.NewScheme(controllers.All())
	check(t, err)
	s.client, err = client.New(config, client.Options{Scheme: scheme})
	check(t, err)
	return s
}

func (s *session) kubeconfig() string { return filepath.Join(s.dataDir, "kubeconfig") }

func (s *session) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.Command("kubectl", append([]string{"--kubeconfig", s.kubeconfig()}, args...)...)
	cmd.Env = kubectlEnv(s.dataDir)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v: %s", cmd, err, &stderr)
	}
	return string(output)
}

// kubectlEnv keeps the user's own cache and preferences out of it.
func kubectlEnv(dir string) []string {
	return append(os.Environ(), "KUBECACHEDIR="+filepath.Join(dir, "kubectl"), "KUBERC=off")
}

// ready waits as a person would, and returns the load balancer.
func (s *session) ready(t *testing.T, namespace, name string) *epicv1.LoadBalancer {
	t.Helper()
	s.kubectl(t, "wait", "--for=condition=Ready", "--timeout="+patience.String(), "-n", namespace, "lb/"+name)
	return get(t, s, namespace, name, &epicv1.LoadBalancer{})
}

func get[T client.Object](t *testing.T, s *session, namespace, name string, object T) T {
	t.Helper()
	check(t, s.client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, object))
	return object
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "objects.yaml")
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
