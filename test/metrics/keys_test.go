package metrics_test

import (
	"crypto/ecdsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
)

// runLength is too long to match by chance, and short enough to find a part of a key.
const runLength = 16

// runsOf returns pieces of a key in each form that a careless print would give.
func runsOf(t *testing.T, keyPEM []byte) (runs []string) {
	block, _ := pem.Decode(keyPEM)
	parsed, err := x509.ParsePKCS8PrivateKey(block.Bytes)
	must(t, err)
	private := parsed.(*ecdsa.PrivateKey)
	scalar, err := private.Bytes()
	must(t, err)
	// The first line is nearly all header, and is the same in every key and partly in certificates.
	_, body, _ := strings.Cut(string(keyPEM), "\n")
	secretText := strings.Join(strings.Fields(body)[:2], "")[48:90]
	forms := []string{
		secretText, hex.EncodeToString(scalar), base64.StdEncoding.EncodeToString(scalar), fmt.Sprintf("%d", scalar),
		fmt.Sprintf("%d", []byte(secretText)), base64.StdEncoding.EncodeToString(keyPEM)[104:156],
	}
	for _, form := range forms {
		for i := 0; i+runLength <= len(form); i++ {
			runs = append(runs, form[i:i+runLength])
		}
	}
	return runs
}

func quotes(text string, runs []string) string {
	for _, run := range runs {
		if strings.Contains(text, run) {
			return run
		}
	}
	return ""
}

// testNoKeys looks for every key of the cluster in all that Pennant has put out.
func (w *world) testNoKeys(t *testing.T) {
	outputs := map[string]string{
		"Events":  w.Kubectl(t, "", "get", "events", "--all-namespaces", "--output", "json"),
		"objects": w.Kubectl(t, "", "get", "envoyconfigs,envoyconfigrevisions,contours,controllerrevisions,configmaps", "--all-namespaces", "--output", "json"),
	}
	for name, p := range map[string]target{"replica": w.replica, "relay": w.relay} {
		outputs[name+"'s log"] = p.Log()
		_, outputs[name+"'s metrics"] = get(t, p.metrics, "/metrics")
	}
	var secrets corev1.SecretList
	must(t, w.Client.List(t.Context(), &secrets))
	checked := map[string]bool{}
	for _, secret := range secrets.Items {
		checked[secret.Name] = true
		runs := runsOf(t, secret.Data[corev1.TLSPrivateKeyKey])
		if stored, _ := json.Marshal(secret); quotes(string(stored), runs) == "" || quotes(string(secret.Data[corev1.TLSPrivateKeyKey]), runs) == "" {
			t.Errorf("the key of %s is not found even in its own Secret", secret.Name)
		}
		for name, text := range outputs {
			if run := quotes(text, runs); run != "" {
				t.Errorf("the key of %s/%s is in the %s: %q", secret.Namespace, secret.Name, name, run)
			}
		}
	}
	for _, name := range []string{"pennant-ca", "contourcert", "envoycert", "site", "mismatched"} {
		if !checked[name] {
			t.Errorf("the Secret %s is not among %v", name, checked)
		}
	}
}

func (w *world) testJSONLogs(t *testing.T) {
	for _, p := range []target{w.replica, w.relay} {
		log, connections := p.Log(), 0
		for text := range strings.Lines(log[:strings.LastIndexByte(log, '\n')+1]) {
			var line struct{ Time, Level, Msg, Fleet string }
			if err := json.Unmarshal([]byte(text), &line); err != nil || line.Time == "" || line.Level == "" || line.Msg == "" {
				t.Errorf("%s logged %q: %v", p.Args[0], text, err)
			}
			if line.Level == "DEBUG" && line.Msg == "A proxy connected" && line.Fleet != "" {
				connections++
			}
		}
		if connections == 0 {
			t.Errorf("%s logged no proxy's connection", p.Args[0])
		}
	}
}
