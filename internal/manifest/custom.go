package manifest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/pennant/pennant/deploy/crds"
)

// customKind is one version of a CRD that Pennant ships.
type customKind struct {
	namespaced bool
	schema     *structural.Structural
	validator  validation.SchemaValidator
	// rules compiles the CEL rules when an object first needs them.
	rules func() *cel.Validator
}

type customKinds = map[schema.GroupVersionKind]*customKind

const gatewayGroup = "gateway.networking.k8s.io"

var (
	ownKinds     = sync.OnceValues(func() (customKinds, error) { return readKinds(crds.List()) })
	gatewayKinds = sync.OnceValues(func() (customKinds, error) { return readKinds(crds.GatewayAPI()) })
)

// kindsNear returns those that an object of a group may be meant as. Schemas take long to read.
func kindsNear(group string) (customKinds, error) {
	if near(group, gatewayGroup) {
		return gatewayKinds()
	}
	return ownKinds()
}

func readKinds(definitions []*apiextensionsv1.CustomResourceDefinition, err error) (customKinds, error) {
	if err != nil {
		return nil, err
	}
	kinds := customKinds{}
	for _, crd := range definitions {
		for _, version := range crd.Spec.Versions {
			if !version.Served {
				continue
			}
			kind, err := newCustomKind(crd.Spec.Scope, version.Schema.OpenAPIV3Schema)
			if err != nil {
				return nil, fmt.Errorf("CRD %s: %w", crd.Name, err)
			}
			kinds[schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}] = kind
		}
	}
	return kinds, nil
}

func newCustomKind(scope apiextensionsv1.ResourceScope, openAPI *apiextensionsv1.JSONSchemaProps) (_ *customKind, err error) {
	var properties apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(openAPI, &properties, nil); err != nil {
		return nil, err
	}
	kind := &customKind{namespaced: scope == apiextensionsv1.NamespaceScoped}
	if kind.schema, err = structural.NewStructural(&properties); err != nil {
		return nil, err
	}
	if kind.validator, _, err = validation.NewSchemaValidator(&properties); err != nil {
		return nil, err
	}
	kind.rules = sync.OnceValue(func() *cel.Validator { return cel.NewValidator(kind.schema, true, celconfig.PerCallLimit) })
	return kind, nil
}

// admit takes the steps that the API server takes on a create, in its order.
func (k *customKind) admit(object *untyped) []fault {
	unknown := pruning.PruneWithOptions(object.content, k.schema, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	defaulting.PruneNonNullableNullsWithoutDefaults(object.content, k.schema)
	defaulting.Default(object.content, k.schema)

	content := object.withoutStatus()
	errs := validation.ValidateCustomResource(nil, content, k.validator)
	errs = append(errs, listtype.ValidateListSetsAndMaps(nil, k.schema, content)...)
	// Rules take the schema for granted, and a name too.
	if name, _ := object.metadata()["name"].(string); len(errs) == 0 && name != "" {
		errs, _ = k.rules().Validate(context.Background(), nil, k.schema, content, nil, celconfig.RuntimeCELCostBudget)
	}
	return append(unknownFields(unknown), invalidFields(errs)...)
}

// slip is how many edits, case aside, make a name a misspelling of one of ours.
const slip = 2

// misspelt refuses what is nearly one of our kinds, which would otherwise be
// passed over as unrelated. Our groups' other kinds are too different to match.
func misspelt(written schema.GroupVersionKind, custom customKinds) []fault {
	if custom[written] != nil {
		return nil
	}
	var meant []schema.GroupVersionKind
	for ours := range custom {
		// An apiVersion without a slash is parsed as a version with no group.
		sameGroup := written.Group == "" && written.Kind == ours.Kind || near(written.Group, ours.Group)
		if sameGroup && near(written.Kind, ours.Kind) {
			meant = append(meant, ours)
		}
	}
	if len(meant) == 0 {
		return nil
	}
	ours := slices.MinFunc(meant, func(a, b schema.GroupVersionKind) int {
		return cmp.Or(distance(written.Kind, a.Kind)-distance(written.Kind, b.Kind), cmp.Compare(a.Version, b.Version), cmp.Compare(a.String(), b.String()))
	})
	if written.Kind != ours.Kind {
		return []fault{{field: "kind", err: fmt.Errorf("unknown kind; did you mean %s?", ours.Kind)}}
	}
	return []fault{{field: "apiVersion", err: fmt.Errorf("%s has no such kind; did you mean %s?", written.GroupVersion(), ours.GroupVersion())}}
}

func near(a, b string) bool { return distance(a, b) <= slip }

func distance(a, b string) int {
	return levenshtein.ComputeDistance(strings.ToLower(a), strings.ToLower(b))
}
