package graph

import "slices"

// set holds pointers. Most sets have one member, and most others a few, which take no map.
type set[T any] struct {
	one  *T
	more *overflow[T] // nil while it would be empty
}

type overflow[T any] struct {
	few  [3]*T
	many map[*T]struct{}
}

// add reports whether the member is new.
func (s *set[T]) add(member *T) bool {
	switch {
	case s.one == member || s.more.has(member):
		return false
	case s.one == nil:
		s.one = member
	case s.more == nil:
		s.more = &overflow[T]{few: [3]*T{member}}
	default:
		s.more.add(member)
	}
	return true
}

func (s *set[T]) remove(member *T) {
	if s.one == member {
		s.one = nil
	} else if s.more != nil {
		if s.more.remove(member); s.more.len() == 0 {
			s.more = nil
		}
	}
}

func (s set[T]) len() int { return count(s.one != nil) + s.more.len() }

func (s set[T]) empty() bool { return s.one == nil && s.more == nil }

func (s set[T]) all(yield func(*T) bool) {
	if s.one != nil && !yield(s.one) || s.more == nil {
		return
	}
	for _, member := range s.more.few {
		if member != nil && !yield(member) {
			return
		}
	}
	for member := range s.more.many {
		if !yield(member) {
			return
		}
	}
}

func (o *overflow[T]) has(member *T) bool {
	if o == nil {
		return false
	}
	_, has := o.many[member]
	return has || slices.Contains(o.few[:], member)
}

func (o *overflow[T]) add(member *T) {
	switch free := slices.Index(o.few[:], nil); {
	case free >= 0:
		o.few[free] = member
	case o.many == nil:
		o.many = map[*T]struct{}{member: {}}
	default:
		o.many[member] = struct{}{}
	}
}

func (o *overflow[T]) remove(member *T) {
	if i := slices.Index(o.few[:], member); i >= 0 {
		o.few[i] = nil
	} else if delete(o.many, member); len(o.many) == 0 {
		o.many = nil
	}
}

func (o *overflow[T]) len() int {
	if o == nil {
		return 0
	}
	n := len(o.many)
	for _, member := range o.few {
		n += count(member != nil)
	}
	return n
}
