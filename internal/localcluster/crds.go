package localcluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"

	"github.com/pennant/pennant/deploy/crds"
)

// ApplyCRDs installs or updates Pennant's CRDs of the given API groups, or all
// when none is given, and waits until clients can use them.
func (c *Cluster) ApplyCRDs(ctx context.Context, groups ...string) error {
	definitions, err := crds.List(groups...)
	if err != nil {
		return err
	}
	return c.apply(ctx, definitions)
}

// ApplyGatewayAPI is [Cluster.ApplyCRDs] for Gateway API's experimental channel.
func (c *Cluster) ApplyGatewayAPI(ctx context.Context) error {
	definitions, err := crds.GatewayAPI()
	if err != nil {
		return err
	}
	return c.apply(ctx, definitions)
}

func (c *Cluster) apply(ctx context.Context, definitions []*apiextensionsv1.CustomResourceDefinition) error {
	api, err := discovery.NewDiscoveryClientForConfig(c.Config)
	if err != nil {
		return err
	}
	for _, crd := range definitions {
		body, err := json.Marshal(crd)
		if err != nil {
			return err
		}
		err = api.RESTClient().Patch(types.ApplyPatchType).
			AbsPath("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd.Name).
			Param("fieldManager", "pennant").Param("force", "true").
			Body(body).Do(ctx).Error()
		if err != nil {
			return fmt.Errorf("apply CRD %s: %w", crd.Name, err)
		}
	}
	for _, crd := range definitions {
		if err := c.await(ctx, "CRD "+crd.Name, func(context.Context) error { return discovered(api, crd) }); err != nil {
			return err
		}
	}
	return nil
}

// discovered checks discovery, which clients need, and which lists a CRD a
// moment after it is established.
func discovered(api *discovery.DiscoveryClient, crd *apiextensionsv1.CustomResourceDefinition) error {
	_, resources, _, err := api.GroupsAndMaybeResources()
	if err != nil {
		return err
	}
	for groupVersion, list := range resources {
		if groupVersion.Group == crd.Spec.Group && slices.ContainsFunc(list.APIResources, func(r metav1.APIResource) bool {
			return r.Name == crd.Spec.Names.Plural
		}) {
			return nil
		}
	}
	return errors.New("the API server does not list it")
}
