package output

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

// IsTerminal reports whether w is a terminal that understands escape sequences.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// WantsColour reports whether text written to w should be coloured.
func WantsColour(w io.Writer) bool {
	return IsTerminal(w) && os.Getenv("NO_COLOR") == ""
}

const (
	redrawInterval = 100 * time.Millisecond
	eraseLine      = "\r\x1b[K"
)

// Progress keeps one line of a terminal up to date during a long run.
type Progress struct {
	w io.Writer

	mu      sync.Mutex
	status  string
	shown   bool
	stopped bool
	timer   *time.Timer
}

// StartProgress shows status on w once the delay has passed, so that a short run shows nothing.
func StartProgress(w io.Writer, delay time.Duration, status string) *Progress {
	p := &Progress{w: w, status: status}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(delay, p.draw)
	return p
}

// Set changes the status.
func (p *Progress) Set(status string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.status = status
}

// Stop erases the line. Nothing is written after it returns.
func (p *Progress) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	p.timer.Stop()
	if p.shown {
		_, _ = io.WriteString(p.w, eraseLine)
	}
}

func (p *Progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped {
		return
	}
	_, _ = fmt.Fprint(p.w, eraseLine, Printable(p.status))
	p.shown = true
	p.timer.Reset(redrawInterval)
}
