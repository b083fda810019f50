package settings

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
)

// ProfilesName names the ConfigMap, in Pennant's namespace, that has a key for each profile of the administrator's.
const ProfilesName = "smcp-templates"

const (
	defaultProfile = "default"
	dialect        = "v1.1"
	// maxLayers bounds the profiles of one control plane. One that is named twice counts twice.
	maxLayers = 64
)

var builtIn = map[string]string{
	"base": `
spec:
  istio:
    global:
      mtls: {enabled: false}
      defaultResources: {requests: {cpu: 10m, memory: 128Mi}}
      proxy: {autoInject: disabled}
    gateways:
      istio-ingressgateway: {enabled: true, type: ClusterIP}`,
	defaultProfile: `spec: {profiles: [base]}`,
}

type spec = maistrav1.ServiceMeshControlPlaneSpec

// Merge returns a spec with its profiles merged in, above the values that name the default image.
func Merge(own *spec, profiles map[string]string, image string) (*spec, error) {
	merged := &spec{Template: own.Template, Profiles: own.Profiles, Version: cmp.Or(own.Version, dialect), NetworkType: own.NetworkType}
	if len(own.Profiles) == 0 {
		merged.Profiles = []string{cmp.Or(own.Template, defaultProfile)}
	}
	merged.Template = merged.Profiles[len(merged.Profiles)-1]
	top := *own
	top.Profiles = merged.Profiles
	m := merger{profiles: profiles, istio: imageValues(image)}
	if err := m.add(&top, nil); err != nil {
		return nil, err
	}
	merged.Istio, merged.ThreeScale = m.istio.raw(), m.threeScale.raw()
	return merged, nil
}

// merger lays values over one another from the lowest up, so that a null hides all that is below it.
type merger struct {
	profiles          map[string]string
	istio, threeScale *tree
	layers            int
}

// add takes the spec at the end of a trail of profiles.
func (m *merger) add(layer *spec, trail []string) error {
	names := layer.Profiles
	if len(names) == 0 && layer.Template != "" {
		names = []string{layer.Template}
	}
	for _, name := range names {
		next := append(slices.Clip(trail), name)
		profile, err := m.load(name, trail)
		if err != nil {
			return fmt.Errorf("spec.profiles: %s: %w", strings.Join(next, " -> "), err)
		}
		if err := m.add(profile, next); err != nil {
			return err
		}
	}
	where := ""
	if len(trail) > 0 {
		where = "spec.profiles: " + strings.Join(trail, " -> ") + ": "
	}
	istio, err := parse(layer.Istio)
	if err != nil {
		return fmt.Errorf("%sspec.istio: %w", where, err)
	}
	threeScale, err := parse(layer.ThreeScale)
	if err != nil {
		return fmt.Errorf("%sspec.threeScale: %w", where, err)
	}
	m.istio, m.threeScale = istio.over(m.istio), threeScale.over(m.threeScale)
	return nil
}

func (m *merger) load(name string, trail []string) (*spec, error) {
	text, exists := m.profiles[name]
	if !exists {
		text, exists = builtIn[name]
	}
	switch m.layers++; {
	case slices.Contains(trail, name):
		return nil, errors.New("the profiles form a cycle")
	case !exists:
		return nil, fmt.Errorf("there is no such profile, either built in or in the ConfigMap %s", ProfilesName)
	case m.layers > maxLayers:
		return nil, fmt.Errorf("more than the limit of %d profiles are merged", maxLayers)
	}
	return parseProfile(text)
}

// parseProfile is strict about the spec, which no API server has checked.
func parseProfile(text string) (*spec, error) {
	document, err := yaml.YAMLToJSONStrict([]byte(text))
	if err != nil {
		return nil, err
	}
	var manifest struct {
		Spec *json.RawMessage `json:"spec"`
	}
	if kjson.UnmarshalCaseSensitivePreserveInts(document, &manifest) != nil || manifest.Spec == nil {
		return nil, errors.New("it has no spec: a profile is the manifest of a control plane")
	}
	profile := &spec{}
	unknown, err := kjson.UnmarshalStrict(*manifest.Spec, profile)
	if err := cmp.Or(err, cmp.Or(unknown...)); err != nil {
		return nil, fmt.Errorf("spec: %w", err)
	}
	return profile, nil
}

var imageParts = regexp.MustCompile(`^(.+)/([^/:@]+):([^/]+)$`)

func imageValues(image string) *tree {
	global := map[string]any{"proxy": map[string]any{"image": image}}
	if parts := imageParts.FindStringSubmatch(image); parts != nil {
		global = map[string]any{"hub": parts[1], "proxy": map[string]any{"image": parts[2]}, "tag": parts[3]}
	}
	return treeOf(map[string]any{"global": global})
}
