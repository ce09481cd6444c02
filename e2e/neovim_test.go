//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// session waits for the finding, applies its quick fix, and saves the file.
const session = `
local function finding()
  return vim.iter(vim.diagnostic.get(0)):find(function(d) return d.source == 'triggerchan' end)
end
if not vim.wait(600000, function() return finding() ~= nil end, 200) then vim.cmd('cquit') end
vim.api.nvim_win_set_cursor(0, { finding().lnum + 1, finding().col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.kind == 'quickfix' end })
if not vim.wait(60000, function() return vim.bo.modified end, 200) then vim.cmd('cquit') end
vim.cmd('wq')
`

// TestNeovim runs the manual's set-up in the real editor, which must be on the PATH.
func TestNeovim(t *testing.T) {
	_, setUp, _ := strings.Cut(readFile(t, root, "docs", "integrations.md"), "```lua\n")
	setUp, _, _ = strings.Cut(setUp, "```")
	dir, home := copyExample(t), tempDir(t)
	original := readFile(t, dir, fixable)
	t.Setenv("PATH", filepath.Dir(gopls)+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("XDG_STATE_HOME", home)
	run(t, 0, dir, "nvim", "--headless", "-u", writeFile(t, home, "init.lua", setUp), fixable, "-S", writeFile(t, home, "session.lua", session))
	if got := readFile(t, dir, fixable); got != fixed(original) {
		t.Errorf("the saved file is:\n%s", got)
	}
}
