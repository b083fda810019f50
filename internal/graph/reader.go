package graph

// Reader records what one function reads for one key. It is valid only during
// the call, and only for collections made before the function's own.
type Reader struct {
	place   place // of its key, in the source
	rerun   func(place)
	reads   []*readerSet
	waiting bool // it has read a waiting key, so its result does not count
}

// readerSet is the readers of one key.
type readerSet struct {
	members set[Reader]
	place   place
	drop    func(place)
}

func (s *readerSet) record(r *Reader) {
	if s.members.add(r) {
		r.reads = append(r.reads, s)
	}
}

// record replaces r's reads with those that fn makes.
func (r *Reader) record(fn func()) {
	earlier := r.reads
	for _, set := range earlier {
		set.members.remove(r)
	}
	r.reads, r.waiting = nil, false
	fn()
	// Sets are dropped last, since fn mostly reads the same keys again.
	for _, set := range earlier {
		if set.members.empty() {
			set.drop(set.place)
		}
	}
}
