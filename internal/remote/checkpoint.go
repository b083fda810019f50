package remote

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	metaapply "k8s.io/client-go/applyconfigurations/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/replica"
)

const (
	// checkpointInterval is the least time between two writes for one peer.
	checkpointInterval = 10 * time.Second
	checkpointKey      = "checkpoint.json.gz"
	checkpointFormat   = 1
	// maxCheckpoint leaves room in a ConfigMap for its metadata.
	maxCheckpoint = 1000 << 10
	ownerKind     = "cluster"
)

// Checkpoint is what the leader last knew of a peer, for replicas that have yet to hear from it.
type Checkpoint struct {
	Format int                  `json:"format"`
	ID     types.UID            `json:"clusterID"`
	LostAt time.Time            `json:"lostAt,omitzero"`
	Meshes []endpoints.PeerMesh `json:"meshes,omitempty"`
	// Services are by namespace, and then by name.
	Services map[string]map[string]endpoints.Export `json:"services,omitempty"`
}

// Keeping says what is to be stored of a peer. Without Endpoints, its meshes alone are.
type Keeping struct {
	Owner     fleet.Owner
	ID        types.UID
	LostAt    time.Time
	Meshes    []endpoints.PeerMesh
	Endpoints bool
	// Stored, if set, has the endpoints in place of the link, which has not synced.
	Stored *Checkpoint
}

// Checkpoints keeps one ConfigMap for each peer.
type Checkpoints struct {
	namespace  string
	configMaps *graph.Collection[types.NamespacedName, *corev1.ConfigMap]
	backlog    replica.Backlog[string, Keeping]
	exports    *exports
}

// NewCheckpoints follows the exports of some links.
func NewCheckpoints(l *Links, namespace string, configMaps *graph.Collection[types.NamespacedName, *corev1.ConfigMap]) *Checkpoints {
	c := &Checkpoints{namespace: namespace, configMaps: configMaps, exports: &l.exports}
	graph.Watch(l.Exports.Collection, func(key endpoints.ExportKey, _ endpoints.Export, _ bool) { c.backlog.Touch(key.Peer) })
	return c
}

func (c *Checkpoints) nameOf(peer string) types.NamespacedName {
	return types.NamespacedName{Namespace: c.namespace, Name: provision.Naming{Prefix: "pennant-peer-"}.Of(peer)}
}

// Read returns the checkpoint of a peer, if there is one of that very cluster. Only read it where it is needed: it is large, and changes often.
func (c *Checkpoints) Read(r *graph.Reader, peer string, id types.UID) *Checkpoint {
	configMap, exists := c.configMaps.Get(r, c.nameOf(peer))
	if !exists {
		return nil
	}
	var stored Checkpoint
	text, err := gzip.NewReader(bytes.NewReader(configMap.BinaryData[checkpointKey]))
	if err != nil || json.NewDecoder(text).Decode(&stored) != nil || stored.Format != checkpointFormat || stored.ID != id {
		return nil
	}
	return &stored
}

// Keep says which peers have checkpoints.
func (c *Checkpoints) Keep(peers *graph.Collection[string, Keeping]) {
	graph.Watch(peers, c.backlog.Update)
}

// Write is a [replica.Writer]. A deleted Cluster's checkpoint goes by its owner reference, or here.
func (c *Checkpoints) Write(ctx context.Context, term replica.Term) {
	type write struct {
		digest  [sha256.Size]byte
		at      time.Time
		tooMany int
	}
	last := map[string]write{}
	c.backlog.Work(ctx, term.Log, 1, func(ctx context.Context, peer string, k Keeping, present bool) (time.Duration, error) {
		name := c.nameOf(peer)
		if _, written := last[peer]; !present && written {
			delete(last, peer)
			return 0, client.IgnoreNotFound(term.Client.Delete(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name}}))
		}
		if wait := checkpointInterval - time.Since(last[peer].at); !present || wait > 0 {
			return wait, nil
		}
		content, tooMany, err := c.checkpointOf(peer, k).fit(last[peer].tooMany)
		if err != nil {
			return 0, err
		}
		if tooMany > 0 {
			term.Warn(&corev1.ObjectReference{APIVersion: k.Owner.APIVersion, Kind: k.Owner.Kind, Name: peer, UID: k.Owner.UID}, "CheckpointTooLarge",
				"its endpoints do not fit a ConfigMap, so a replica that starts has none until the peer answers")
		}
		digest := sha256.Sum256(append([]byte(k.Owner.UID), content...))
		if digest != last[peer].digest {
			if err := term.Client.Apply(ctx, manifestOf(name, k.Owner, content), client.FieldOwner(fieldManager), client.ForceOwnership); err != nil {
				return 0, err
			}
		} else if tooMany == 0 {
			return 0, nil // a pass that wrote nothing must not hold up the next change
		}
		last[peer] = write{digest, time.Now(), tooMany}
		return 0, nil
	})
}

const fieldManager = "pennant"

func manifestOf(name types.NamespacedName, owner fleet.Owner, content []byte) *coreapply.ConfigMapApplyConfiguration {
	return coreapply.ConfigMap(name.Name, name.Namespace).
		WithLabels(map[string]string{provision.OwnerKindLabel: ownerKind, provision.OwnerNameLabel: provision.LabelValue(owner.Name)}).
		WithOwnerReferences(metaapply.OwnerReference().WithAPIVersion(owner.APIVersion).WithKind(owner.Kind).WithName(owner.Name).WithUID(owner.UID)).
		WithBinaryData(map[string][]byte{checkpointKey: content})
}

func (c *Checkpoints) checkpointOf(peer string, k Keeping) Checkpoint {
	checkpoint := Checkpoint{Format: checkpointFormat, ID: k.ID, LostAt: k.LostAt, Meshes: k.Meshes}
	switch {
	case !k.Endpoints:
	case k.Stored != nil:
		checkpoint.Services = k.Stored.Services
	default:
		checkpoint.Services = map[string]map[string]endpoints.Export{}
		for name, export := range c.exports.of(peer) {
			if checkpoint.Services[name.Namespace] == nil {
				checkpoint.Services[name.Namespace] = map[string]endpoints.Export{}
			}
			checkpoint.Services[name.Namespace][name.Name] = export
		}
	}
	return checkpoint
}

// entries counts its ports and backends.
func (c Checkpoint) entries() (n int) {
	for _, services := range c.Services {
		for _, export := range services {
			for _, port := range export {
				n += 1 + len(port.Ready) + len(port.Unready) + len(port.Draining)
			}
		}
	}
	return n
}

// fit leaves out the Services if they are too large, and then returns a number of entries that is too many.
// Given that number again, it does not compress as many only to drop them.
func (c Checkpoint) fit(tooMany int) (content []byte, stillTooMany int, err error) {
	if entries := c.entries(); tooMany == 0 || entries < tooMany {
		if content, err = c.encode(); len(content) <= maxCheckpoint {
			return content, 0, err
		}
		tooMany = entries
	}
	c.Services = nil
	content, err = c.encode()
	return content, tooMany, err
}

func (c Checkpoint) encode() ([]byte, error) {
	var content bytes.Buffer
	compressor := gzip.NewWriter(&content)
	err := errors.Join(json.NewEncoder(compressor).Encode(c), compressor.Close())
	return content.Bytes(), err
}
