package output

import "fmt"

// A Doubt is a request that an install denies, and that the binary may never make there. It is no finding.
type Doubt struct {
	Install string `json:"install"`
	// File is absolute. It and Line are those of the request.
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Remark is one line that stands alone.
func (d Doubt) Remark() string {
	return Printable(fmt.Sprintf("in doubt: in %s, %s", d.Install, d.Message))
}
