package endpoints

import (
	"slices"
	"strings"
	"unique"

	"k8s.io/apimachinery/pkg/labels"
)

// labelList is labels in order of key. A map for each EndpointSlice would take more room than its endpoints.
type labelList []label

type label struct {
	key   unique.Handle[string]
	value string
}

var _ labels.Labels = labelList{}

func listOf(set map[string]string) labelList {
	list := make(labelList, 0, len(set))
	for key, value := range set {
		list = append(list, label{unique.Make(key), value})
	}
	slices.SortFunc(list, func(a, b label) int { return strings.Compare(a.key.Value(), b.key.Value()) })
	return list
}

func (list labelList) Lookup(key string) (value string, exists bool) {
	for _, l := range list {
		if l.key.Value() == key {
			return l.value, true
		}
	}
	return "", false
}

func (list labelList) Has(key string) bool {
	_, exists := list.Lookup(key)
	return exists
}

func (list labelList) Get(key string) string {
	value, _ := list.Lookup(key)
	return value
}
