package link

import "iter"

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
