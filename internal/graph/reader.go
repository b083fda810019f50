package graph

// Reader records what one function reads for one key. It is valid only during
// the call, and only for collections made before the function's own.
type Reader struct {
	rerun   func()
	reads   []*readerSet
	waiting bool // it has read a waiting key, so its result does not count
}

// readerSet is the readers of one key.
type readerSet struct {
	members map[*Reader]struct{}
	drop    func()
}

type readers[K comparable] map[K]*readerSet

func (rs readers[K]) record(r *Reader, key K) {
	set := rs[key]
	if set == nil {
		set = &readerSet{members: map[*Reader]struct{}{}, drop: func() { delete(rs, key) }}
		rs[key] = set
	}
	if _, ok := set.members[r]; !ok {
		set.members[r] = struct{}{}
		r.reads = append(r.reads, set)
	}
}

func (rs readers[K]) rerun(key K) {
	if set := rs[key]; set != nil {
		for r := range set.members {
			r.rerun()
		}
	}
}

// record replaces r's reads with those that fn makes.
func (r *Reader) record(fn func()) {
	earlier := r.reads
	for _, set := range earlier {
		delete(set.members, r)
	}
	r.reads, r.waiting = nil, false
	fn()
	// Sets are dropped last, since fn mostly reads the same keys again.
	for _, set := range earlier {
		if len(set.members) == 0 {
			set.drop()
		}
	}
}
