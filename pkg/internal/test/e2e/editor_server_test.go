//go:build e2e

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/score-krm/score-krm/pkg/internal/kube/manifest"
)

// editor talks to yaml-language-server as an editor does.
type editor struct {
	t        *testing.T
	dir      string
	in       io.Writer
	out      *textproto.Reader
	requests int
	files    int
}

func startEditor(t *testing.T, dir string) *editor {
	t.Helper()
	server := exec.CommandContext(t.Context(), "yaml-language-server", "--stdio")
	in, err := server.StdinPipe()
	require.NoError(t, err)
	out, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start(), "CONTRIBUTING.md says what make e2e needs")
	t.Cleanup(func() { _ = server.Wait() }) // the test's context ends it

	e := &editor{t: t, dir: dir, in: in, out: textproto.NewReader(bufio.NewReader(out))}
	e.ask("initialize", manifest.Object{"rootUri": "file://" + dir, "capabilities": manifest.Object{}})
	e.send(manifest.Object{"method": "initialized", "params": manifest.Object{}})
	return e
}

func (e *editor) send(message manifest.Object) {
	e.t.Helper()
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	require.NoError(e.t, err)
	_, err = fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	require.NoError(e.t, err)
}

// await reads messages up to the one that is wanted, and answers the server's requests for settings on the way.
func (e *editor) await(wanted func(manifest.Object) bool) manifest.Object {
	e.t.Helper()
	for {
		header, err := e.out.ReadMIMEHeader()
		require.NoError(e.t, err)
		length, err := strconv.Atoi(header.Get("Content-Length"))
		require.NoError(e.t, err)
		var message manifest.Object
		require.NoError(e.t, json.NewDecoder(io.LimitReader(e.out.R, int64(length))).Decode(&message))
		if message.Text("method") == "workspace/configuration" {
			// With the schema store on, the server would fetch its catalog from the internet.
			offline := manifest.Object{"enable": false}
			yaml := manifest.Object{
				"schemaStore": offline, "kubernetesCRDStore": offline, "validate": true, "completion": true,
				"hover": true,
			}
			none := manifest.Object{}
			e.send(manifest.Object{"id": message["id"], "result": []any{yaml, none, none, none}})
		} else if wanted(message) {
			return message
		}
	}
}

func (e *editor) ask(method string, params manifest.Object) manifest.Object {
	e.t.Helper()
	e.requests++
	e.send(manifest.Object{"id": e.requests, "method": method, "params": params})
	return e.await(func(message manifest.Object) bool {
		return message["method"] == nil && message["id"] == float64(e.requests)
	})
}

// open opens a new file in a folder. It returns its name for the server, and its problems as LINE: MESSAGE.
func (e *editor) open(folder, text string) (file manifest.Object, problems []string) {
	e.t.Helper()
	e.files++
	uri := "file://" + filepath.Join(e.dir, folder, strconv.Itoa(e.files)+".yaml")
	opened := manifest.Object{"uri": uri, "languageId": "yaml", "version": 1, "text": text}
	e.send(manifest.Object{"method": "textDocument/didOpen", "params": manifest.Object{"textDocument": opened}})
	published := e.await(func(message manifest.Object) bool {
		return message.Text("method") == "textDocument/publishDiagnostics" && message.Text("params", "uri") == uri
	})
	for _, problem := range published.Maps("params", "diagnostics") {
		line, _ := problem.Get("range", "start", "line").(float64)
		problems = append(problems, fmt.Sprintf("%d: %s", int(line)+1, problem.Text("message")))
	}
	return manifest.Object{"uri": uri}, problems
}

// at asks about the place in a text that ‸ marks.
func (e *editor) at(method, marked string) manifest.Object {
	e.t.Helper()
	before, after, found := strings.Cut(marked, "‸")
	require.True(e.t, found)
	file, _ := e.open("base", before+after)
	lines := strings.Split(before, "\n")
	place := manifest.Object{"line": len(lines) - 1, "character": len(lines[len(lines)-1])}
	return e.ask("textDocument/"+method, manifest.Object{"textDocument": file, "position": place})
}

// complete returns what the editor offers at the mark, with the description of each.
func (e *editor) complete(marked string) map[string]string {
	e.t.Helper()
	offered := map[string]string{}
	for _, item := range e.at("completion", marked).Maps("result", "items") {
		offered[item.Text("label")] = item.Text("documentation") + item.Text("documentation", "value")
	}
	return offered
}
