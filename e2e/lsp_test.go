//go:build e2e

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

type (
	object   = map[string]any
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	span struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	diagnostic struct {
		Range   span            `json:"range"`
		Source  string          `json:"source"`
		Message string          `json:"message"`
		Data    json.RawMessage `json:"data,omitempty"`
		Related []struct {
			Location struct {
				URI   string `json:"uri"`
				Range span   `json:"range"`
			} `json:"location"`
			Message string `json:"message"`
		} `json:"relatedInformation,omitempty"`
	}
	message struct {
		ID                    json.RawMessage
		Method                string
		Params, Result, Error json.RawMessage
	}
	publication struct {
		URI         string
		Version     int
		Diagnostics []diagnostic
	}
)

// An editor speaks the Language Server Protocol to kubevet-gopls over its standard streams.
type editor struct {
	t         *testing.T
	in        io.Writer
	out       *bufio.Reader
	lastID    int
	published map[string]publication // the latest, by URI
}

// patience only turns a hang into a failure. The first answer waits for all dependencies.
const patience = 15 * time.Minute

func startEditor(t *testing.T, dir string, settings object) *editor {
	t.Helper()
	cmd := command(t, dir, gopls, "serve")
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	check(t, err)
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	watchdog := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() {
		watchdog.Stop()
		_ = cmd.Wait() // the end of the test's context has killed it
	})

	e := &editor{t: t, in: in, out: bufio.NewReader(out), published: map[string]publication{}}
	e.call("initialize", object{
		"rootUri":               uri(dir),
		"initializationOptions": settings,
		"capabilities":          object{"textDocument": object{"publishDiagnostics": object{"relatedInformation": true}}},
	}, new(object))
	e.notify("initialized", object{})
	return e
}

func uri(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

func (e *editor) send(msg object) {
	e.t.Helper()
	msg["jsonrpc"] = "2.0"
	body, err := json.Marshal(msg)
	check(e.t, err)
	_, err = fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	check(e.t, err)
}

func (e *editor) notify(method string, params object) {
	e.t.Helper()
	e.send(object{"method": method, "params": params})
}

func (e *editor) call(method string, params object, result any) {
	e.t.Helper()
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	for {
		if msg := e.receive(); msg.Method == "" && string(msg.ID) == strconv.Itoa(e.lastID) {
			if msg.Error != nil {
				e.t.Fatalf("%s: %s", method, msg.Error)
			}
			check(e.t, json.Unmarshal(msg.Result, result))
			return
		}
	}
}

// receive reads one message. It notes diagnostics, and answers the server's requests with null.
func (e *editor) receive() message {
	e.t.Helper()
	header, err := textproto.NewReader(e.out).ReadMIMEHeader()
	if err != nil {
		e.t.Fatalf("gopls stopped, or took over %v: %v\nlast diagnostics: %+v", patience, err, e.published)
	}
	size, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	check(e.t, err)
	body := make([]byte, size)
	_, err = io.ReadFull(e.out, body)
	check(e.t, err)
	var msg message
	check(e.t, json.Unmarshal(body, &msg))
	switch {
	case msg.Method == "textDocument/publishDiagnostics":
		var p publication
		check(e.t, json.Unmarshal(msg.Params, &p))
		e.published[p.URI] = p
	case msg.Method != "" && msg.ID != nil:
		e.send(object{"id": msg.ID, "result": nil})
	}
	return msg
}
