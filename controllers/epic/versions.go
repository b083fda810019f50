package epic

import (
	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/status"
)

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
