package link

import (
	"slices"
	"sync"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// A Reach tells what one of several users of the same code leads to. The call graph joins all the callers of a shared
// helper, so Below gives each of them the work of all. Where a call goes through a value, a Reach follows only the
// values that this user holds or makes, unless it has none of them. That is what a reader wants to see, but it is no upper bound.
type Reach struct {
	*Program
	// ways has the edges of each call that goes through a value, and runs the frames that each value leads to.
	ways map[*Call][]way
	runs map[*Object][]*Frame
	// Borders are the frames where the work of some user starts. The work of another ends there.
	Borders map[*Frame]bool
}

type way struct {
	via    *Object
	target *Frame
}

// NewReach indexes a program that is linked.
func NewReach(p *Program) *Reach {
	r := &Reach{p, map[*Call][]way{}, map[*Object][]*Frame{}, map[*Frame]bool{}}
	for _, frame := range p.Frames {
		for _, edge := range frame.Callers {
			if edge.Via != nil {
				r.ways[edge.Call], r.runs[edge.Via] = append(r.ways[edge.Call], way{edge.Via, frame}), append(r.runs[edge.Via], frame)
			}
		}
	}
	return r
}

// RunsOf returns the frames in which some function values, or the methods of some interfaces' values, are run.
func (r *Reach) RunsOf(values []*Object) (frames []*Frame) {
	for _, o := range values {
		frames = append(frames, r.runs[o]...)
	}
	return frames
}

// SetUpIn returns a frame and those that it calls while it runs, without the handlers that it leaves with unread code.
func (r *Reach) SetUpIn(frame *Frame) map[*Frame]bool {
	return r.walk([]*Frame{frame}, nil, func(c *Call) bool { return c.Op != graph.Escape })
}

// From returns the frames that some lead to, for the user whose state is in some objects.
func (r *Reach) From(entries []*Frame, state []*Object) map[*Frame]bool {
	return r.walk(entries, state, func(*Call) bool { return true })
}

func (r *Reach) walk(entries []*Frame, state []*Object, follows func(*Call) bool) map[*Frame]bool {
	reached := map[*Frame]bool{}
	var choices []*Call
	var enter func(*Frame)
	enter = func(frame *Frame) {
		if reached[frame] || r.Borders[frame] && !slices.Contains(entries, frame) {
			return
		}
		reached[frame] = true
		for _, c := range frame.Calls {
			if len(c.Targets) > 1 && len(r.ways[c]) > 0 && follows(c) {
				choices = append(choices, c)
			} else if follows(c) {
				for _, target := range c.Targets {
					enter(target)
				}
			}
		}
	}
	for _, entry := range entries {
		enter(entry)
	}
	held := sync.OnceValue(func() map[*Object]bool { return r.heldBy(state) })
	isState := func(o *Object) bool { return slices.Contains(state, o) }
	isItself := func(w way) bool { // a method value of an interface captures a box
		return slices.ContainsFunc(r.inside(w.via), func(o *Object) bool {
			return isState(o) || o.Class == Box && slices.ContainsFunc(r.inside(o), isState)
		})
	}
	isOwn := func(w way) bool {
		maker := w.via.Frame
		isMadeHere := maker != nil && (reached[maker.Base()] || maker.Traits&graph.IsInit != 0)
		return isMadeHere || held()[w.via]
	}
	isDecided := map[*Call]bool{}
	for size := 0; size < len(reached); {
		size = len(reached)
		for i := 0; i < len(choices); i++ {
			isTaken := isOwn
			if slices.ContainsFunc(r.ways[choices[i]], isItself) { // as in a worker that runs each of the users
				isTaken = isItself
			}
			for _, w := range r.ways[choices[i]] {
				if isTaken(w) {
					isDecided[choices[i]] = true
					enter(w.target)
				}
			}
		}
		for i, open := 0, len(choices); i < open && size == len(reached); i++ {
			for _, w := range r.ways[choices[i]] {
				if !isDecided[choices[i]] {
					enter(w.target)
				}
			}
		}
	}
	return reached
}

// inside returns what a box holds or a closure has captured.
func (r *Reach) inside(o *Object) (objects []*Object) {
	if o.Class != Closure {
		return r.Content(o)
	}
	for _, captured := range o.Args {
		objects = append(objects, o.Frame.Objects(captured)...)
	}
	return objects
}

// maxHeld bounds the objects that are searched for one user's.
const maxHeld = 5000

// heldBy returns the objects that some lead to, the nearest first.
func (r *Reach) heldBy(state []*Object) map[*Object]bool {
	held := map[*Object]bool{}
	for queue := slices.Clone(state); len(queue) > 0 && len(held) < maxHeld; queue = queue[1:] {
		if o := queue[0]; !held[o] && !o.IsForeign {
			held[o], queue = true, append(append(append(queue, r.inside(o)...), o.parts...), o.Bases...)
		}
	}
	return held
}

// Owners returns the receivers of a method, or for a function with one caller those of that.
func (f *Frame) Owners() []*Object {
	for frame, depth := f.Base(), 0; depth < 3; depth++ {
		if receivers := frame.program.settled(frame.param(0)); len(receivers) > 0 || len(frame.Callers) != 1 {
			return receivers
		}
		frame = frame.Callers[0].Frame.Base()
	}
	return nil
}

// HoldersOf returns the fields and variables that each of some objects is stored in.
func (p *Program) HoldersOf(objects []*Object) map[*Object][]*Object {
	holders := map[*Object][]*Object{}
	for _, frame := range p.Frames {
		for _, reg := range frame.function.effects {
			for _, o := range objects {
				if store := frame.At(reg); store.Op == graph.Store && store.Shape == graph.Reference && frame.Has(store.Arg(1), o) {
					holders[o] = append(holders[o], frame.Objects(store.Arg(0))...)
				}
			}
		}
	}
	return holders
}
