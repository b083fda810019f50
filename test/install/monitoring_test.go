package install_test

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/test/alerts"
)

func TestMonitoringObjects(t *testing.T) {
	t.Parallel()
	without := objects(t, pennant(t, "install"))
	all := objects(t, template(t, "--set", "monitoring.podMonitor=true,monitoring.rules=true,monitoring.dashboard=true,monitoring.labels.release=prom"))
	for _, name := range []string{"PodMonitor/pennant", "PodMonitor/pennant-relays", "PrometheusRule/pennant", "ConfigMap/pennant-dashboard"} {
		var object metav1.PartialObjectMetadata
		must(t, yaml.Unmarshal([]byte(all[name]), &object))
		if without[name] != "" || object.Labels["release"] != "prom" || object.Labels["app.kubernetes.io/name"] != "pennant" {
			t.Errorf("%s has the labels %v, and by default is %q", name, object.Labels, without[name])
		}
	}

	var deployment appsv1.Deployment
	must(t, yaml.Unmarshal([]byte(all["Deployment/pennant"]), &deployment))
	var monitor struct {
		Spec struct {
			Selector            *metav1.LabelSelector
			PodMetricsEndpoints []struct{ Port string }
		}
	}
	must(t, yaml.Unmarshal([]byte(all["PodMonitor/pennant"]), &monitor))
	ports := map[string]int32{}
	for _, port := range deployment.Spec.Template.Spec.Containers[0].Ports {
		ports[port.Name] = port.ContainerPort
	}
	if !cmp.Equal(monitor.Spec.Selector, deployment.Spec.Selector) || ports[monitor.Spec.PodMetricsEndpoints[0].Port] != 8080 {
		t.Errorf("the PodMonitor misses the replicas' metrics: %+v", monitor.Spec)
	}

	var rule struct {
		Spec struct {
			Groups []struct{ Rules []alerts.Rule }
		}
	}
	must(t, yaml.Unmarshal([]byte(all["PrometheusRule/pennant"]), &rule))
	if diff := cmp.Diff(alerts.Rules(t), rule.Spec.Groups[0].Rules); diff != "" {
		t.Errorf("the alerts (-file +PrometheusRule):\n%s", diff)
	}

	var dashboard corev1.ConfigMap
	must(t, yaml.UnmarshalStrict([]byte(all["ConfigMap/pennant-dashboard"]), &dashboard))
	file, err := os.ReadFile(chart + "/monitoring/dashboard.json")
	must(t, err)
	if dashboard.Data["pennant.json"] != string(file) || dashboard.Labels["grafana_dashboard"] != "1" {
		t.Errorf("the dashboard's ConfigMap differs from the file, or lacks Grafana's label: %v", dashboard.Labels)
	}
}
