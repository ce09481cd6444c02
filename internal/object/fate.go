package object

import (
	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/kube"
)

// A Fate is what becomes of a change to one part of an object.
type Fate struct {
	// MayArrive says that some path may take it to the server, put it to another use, or keep it for others.
	MayArrive bool
	// Writes are those that follow it, and leave its part out.
	Writes Steps
}

// Changes returns the steps that surely give a part new content, as against clearing it or carrying it over whole.
// What the callee that makes the object puts in it is no change: a conversion fills in every part, whichever is wanted.
func (o *Object) Changes(part Part) Steps {
	birth, isMade := o.Func.Birth(o.Atom)
	return o.Steps.Where(func(s Step) bool {
		if isMade && s.Event.Point.SameInstruction(birth) {
			return false
		}
		isWholePart := s.Field == "" || s.Field == "Spec" || s.Field == "Status"
		isCarried := s.Action == Carry && !isWholePart
		isNew := s.Action == Change || isCarried
		happens := s.IsSure && s.IsNow()
		return isNew && happens && s.Part&part != 0
	})
}

// FateOf follows a change along every path, until the server's reply overwrites it.
func (o *Object) FateOf(change Step, part Part) Fate {
	after, returns := o.UntilRefilled(change)
	beside := o.Beside(change)
	uses := Carry | Clear | Copy | Escape | Fetch | Write
	if part == Spec {
		uses |= Read // it may be a default for the function's own use
	}
	// A callee that writes the object too has been judged by itself. One that sets a field mostly looks at it first.
	decidesInCall := beside.Where(func(s Step) bool {
		if !s.IsNow() {
			return s.Is(uses, part)
		}
		mayCarry := s.Field == "" || s.Is(Escape|Read, part)
		return s.Is(Write, Whole) || s.Is(uses, part) && mayCarry
	})
	fate := Fate{Writes: after.Of(Create|Update|Patch, Whole).Where(func(s Step) bool { return s.IsSure })}
	isKept := returns && o.Outlives()
	isUsed := after.Has(uses, part) || after.Has(Upsert, Whole)
	fate.MayArrive = isUsed || decidesInCall != nil || isKept
	return fate
}

// WipedBy returns a write of new finalizers whose reply overwrites a change to the status, on a path that goes on
// to write the status. The other paths may well carry the change.
func (o *Object) WipedBy(change Step) (write Step, found bool) {
	after, _ := o.until(change, func(s Step) bool { return s.Is(Write, Whole) })
	if after.Has(Carry|Clear|Copy|Escape|Fetch, Status) || o.Beside(change).Has(Write|Escape, Whole) {
		return write, false
	}
	for _, write := range after.Of(Update|Patch, Finalizers) {
		later, _ := o.After(write)
		isAlone := write.Refills && write.IsCertain() && !o.Beside(write).Has(Any, Status)
		if isAlone && later.Has(Write, Status) && o.Before(write).Has(Change, Finalizers) {
			return write, true
		}
	}
	return write, false
}

// IsLeftOut reports whether the owners that a step gives an object are followed by writes of its status alone, which leave them out.
func (o *Object) IsLeftOut(own Step) bool {
	after, _ := o.After(own)
	_, isBuiltin := o.Builtin() // most built-in kinds take their metadata with the status too
	if !own.IsSure || isBuiltin || o.Outlives() {
		return false
	}
	return after.Has(Write, Status) && !append(after, o.Beside(own)...).Has(Write|Escape, Metadata) && !after.Has(Copy, Metadata)
}

// IsDropped reports whether a change to an object that was read is followed by no write at all, and serves nothing else.
func (o *Object) IsDropped(change Step, part Part) bool {
	for range o.Func.Of(kube.RawPatch) {
		return false // it may say the same by other means
	}
	after, returns := o.After(change)
	isUsed := after.Has(Read|Copy|Escape|Fetch, part) || o.Beside(change).Has(Read|Copy, part&Status)
	if !returns || isUsed || after.Has(Write, Whole) {
		return false
	}
	return !o.Outlives() && o.Before(change).Has(Fetch, Whole)
}

// IsRoundTrip reports whether a write sends back what the same client has just read, with nothing changed but one
// part, and is all that is done with the object.
func (o *Object) IsRoundTrip(write Step, part Part) bool {
	fetches := o.Before(write).Of(Fetch, Whole)
	others := o.Steps.Where(func(s Step) bool {
		onlyReads := s.Action == Read || s.Action == Copy && s.Field != ""
		setsPart := s.Action&Assign != 0 && s.Part == part
		return !onlyReads && !setsPart && s.Event != write.Event
	})
	if len(fetches) != 1 || len(others) != 1 || o.Outlives() {
		return false
	}
	get, isFetchedHere := o.Call(fetches[0])
	update, isWrittenHere := o.Call(write)
	return isFetchedHere && isWrittenHere && code.PathOf(get.Arg(0)) == code.PathOf(update.Arg(0))
}
