package link

import (
	"iter"
	"slices"

	"github.com/kubevet/kubevet/internal/inventory/graph"
)

// FramesOf returns the frames in which unread code runs some function values, or the methods of some interfaces' values.
func FramesOf(values []*Object) (frames []*Frame) {
	for _, o := range values {
		frames = append(frames, o.runs...)
	}
	return frames
}

// Below visits some frames and all that they lead to, each once.
func Below(frames []*Frame) iter.Seq[*Frame] {
	return func(yield func(*Frame) bool) {
		seen := map[*Frame]bool{}
		for stack := append([]*Frame(nil), frames...); len(stack) > 0; {
			frame := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; seen[frame] {
				continue
			}
			if seen[frame] = true; !yield(frame) {
				return
			}
			for _, c := range frame.Calls {
				stack = append(stack, c.Targets...)
			}
		}
	}
}

// Stores returns, for each of some names, the stores to fields that have it.
func (p *Program) Stores(fields ...string) map[string][]Site {
	stores := map[string][]Site{}
	for _, frame := range p.Frames {
		for _, reg := range frame.function.effects {
			if store := frame.At(reg); store.Op == graph.Store {
				if address := frame.At(store.Arg(0)); address.Op == graph.Field && slices.Contains(fields, address.Text) {
					stores[address.Text] = append(stores[address.Text], store)
				}
			}
		}
	}
	return stores
}

// Records returns the structs that a store to a field goes to.
func (s Site) Records() []*Object { return s.Frame.Objects(s.Frame.At(s.Arg(0)).Arg(0)) }

// Base returns the frame itself, or for that of a row the Whole.
func (f *Frame) Base() *Frame {
	if f.Whole != nil {
		return f.Whole
	}
	return f
}
