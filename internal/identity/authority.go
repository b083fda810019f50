package identity

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// recheck is the wait for what no watch shows, such as the going of another's Secret.
const recheck = 5 * time.Second

type authorityTask struct{ Mesh }

// knownCA is one that this term has read.
type knownCA struct {
	pki.MeshCA
	mesh types.UID
}

// write reads the Secret afresh, as the watch may be behind.
func (t authorityTask) write(ctx context.Context, c client.Client, known map[types.NamespacedName]knownCA) outcome {
	name, secret := t.caName(), &corev1.Secret{}
	switch err := c.Get(ctx, name, secret); {
	case apierrors.IsNotFound(err):
		return t.create(ctx, c, known[name])
	case err != nil:
		return outcome{err: err}
	case !t.owns(secret):
		return outcome{again: recheck, fault: status.Faultf("NameTaken", "Secret %s exists and is not this Mesh's; delete it to have it replaced", name)}
	}
	ca, err := pki.ReadMeshCA(secret)
	if err != nil {
		return outcome{fault: status.Faultf("InvalidCA", "Secret %s is left as it is; restore it from a backup: %v", name, err)}
	}
	if known[name] = (knownCA{ca, t.Owner.UID}); ca.UntilRenewal() > 0 {
		return outcome{again: ca.UntilRenewal()}
	}
	if ca, err = ca.Renewed(); err == nil {
		err = ca.Store(secret)
	}
	if err != nil {
		return outcome{err: err}
	}
	return outcome{err: c.Patch(ctx, secret, client.Merge)}
}

// create makes a new CA only if no leaf is of an earlier one.
func (t authorityTask) create(ctx context.Context, c client.Client, last knownCA) outcome {
	ca, name := last.MeshCA, t.caName()
	if last.mesh != t.Owner.UID {
		var leaves corev1.SecretList
		selector := client.MatchingLabels{leafLabel: builtIn, provision.OwnerNameLabel: provision.LabelValue(t.Owner.Name)}
		err := c.List(ctx, &leaves, client.InNamespace(name.Namespace), selector)
		if slices.ContainsFunc(leaves.Items, func(leaf corev1.Secret) bool { return t.owns(&leaf) }) {
			return outcome{again: recheck, fault: status.Faultf("CALost",
				"Secret %s is missing, but certificates of that CA are in use: restore it, or for a new CA delete the Secrets labelled %s", name, labels.Set(selector))}
		}
		if err == nil {
			ca, err = pki.NewMeshCA(name.Name+".webmesh.internal", string(t.Owner.UID))
		}
		if err != nil {
			return outcome{err: err}
		}
	}
	secret := &corev1.Secret{ObjectMeta: t.child(name)}
	if err := ca.Store(secret); err != nil {
		return outcome{err: err}
	}
	return outcome{err: c.Create(ctx, secret)}
}
