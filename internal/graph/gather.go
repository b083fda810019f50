package graph

import "slices"

// Gather is the [Fold] that keeps the values of each group in order.
// whose returns the member that split returns for the key of a value.
func Gather[S ~[]V, G, M, K, V comparable](
	source *Collection[K, V], split func(K) (group G, member M), whose func(V) M, order func(a, b V) int,
) *Collection[G, S] {
	groupOf := func(key K) G {
		group, _ := split(key)
		return group
	}
	return Fold(source, slices.Equal, groupOf, func(last S, changes []Change[K, V]) S {
		changed := make(map[M]bool, len(changes))
		for _, change := range changes {
			_, member := split(change.Key)
			changed[member] = true
		}
		values := slices.DeleteFunc(slices.Clone(last), func(value V) bool { return changed[whose(value)] })
		for _, change := range changes {
			if change.Present {
				values = append(values, change.Value)
			}
		}
		slices.SortFunc(values, order)
		return values
	})
}
