package link

import "slices"

// An idSet is a sparse set of objects' numbers. Objects that meet in one set were mostly made close together, so few words hold many.
type idSet []idWord

// An idWord has a bit for each of the 64 numbers that start at 64 times its index.
type idWord struct {
	index int32
	bits  uint64
}

// find returns where the word for a number is, or belongs. It is most of a large link's time, and a library's search would call a function for each step.
func (s idSet) find(id int32) (at int, found bool) {
	low, high := 0, len(s)
	for low < high {
		if middle := int(uint(low+high) / 2); s[middle].index < id>>6 {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(s) && s[low].index == id>>6
}

func (s idSet) has(id int32) bool {
	at, found := s.find(id)
	return found && s[at].bits&(1<<(id&63)) != 0
}

func (s *idSet) add(id int32) {
	at, found := s.find(id)
	if !found {
		*s = slices.Insert(*s, at, idWord{index: id >> 6})
	}
	(*s)[at].bits |= 1 << (id & 63)
}

// maxSearched bounds a list that is searched from end to end.
const maxSearched = 16

// isAmong reports whether an object is in a list. members repeats the list once that is too long to search.
func isAmong(o *Object, list []*Object, members idSet) bool {
	if members != nil {
		return members.has(o.id)
	}
	return slices.Contains(list, o)
}

// track keeps such a set in step with a list that has just gained an object.
func (s *idSet) track(list []*Object) {
	switch {
	case *s != nil:
		s.add(list[len(list)-1].id)
	case len(list) > maxSearched:
		for _, member := range list {
			s.add(member.id)
		}
	}
}
