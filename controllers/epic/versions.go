package epic

import (
	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// storedVersion reads a member's counter from its group.
func (k memberKind[T]) storedVersion(member source.Object, get frontend.Getter) status.Version {
	name := frontend.Name{Namespace: member.GetNamespace(), Name: member.GetLabels()[epicv1.GroupLabel]}
	if name.Name == "" || status.FaultOf(k.status(member.(T)).Conditions, pennantv1.ConditionAccepted).Reason == reasonNameTaken {
		return status.Version{}
	}
	group, found := get(name, &epicv1.LBServiceGroup{}).(*epicv1.LBServiceGroup)
	if !found {
		return status.Version{}
	}
	return status.Version{Counter: group.Status.ProxySnapshotVersions[member.GetName()], Hash: group.Status.ProxySnapshotHashes[member.GetName()]}
}

func versionsOf(s *epicv1.LBServiceGroupStatus) map[string]status.Version {
	versions := make(map[string]status.Version, len(s.ProxySnapshotVersions))
	for name, counter := range s.ProxySnapshotVersions {
		versions[name] = status.Version{Counter: counter, Hash: s.ProxySnapshotHashes[name]}
	}
	return versions
}

func setVersions(s *epicv1.LBServiceGroupStatus, versions map[string]status.Version) {
	s.ProxySnapshotVersions, s.ProxySnapshotHashes = make(map[string]int64, len(versions)), make(map[string]string, len(versions))
	for name, version := range versions {
		s.ProxySnapshotVersions[name], s.ProxySnapshotHashes[name] = version.Counter, version.Hash
	}
}
