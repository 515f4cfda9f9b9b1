package lsp

// These are the parts of the protocol's types that the server uses.

// A position counts lines from 0, and characters in UTF-16 code units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

type folder struct{ URI string }

type initializeParams struct {
	RootURI          string
	WorkspaceFolders []folder
	Capabilities     capabilities
}

type capabilities struct {
	Workspace struct {
		ApplyEdit             bool
		WorkspaceEdit         struct{ DocumentChanges bool }
		DidChangeWatchedFiles struct{ DynamicRegistration bool }
	}
	TextDocument struct {
		Hover struct{ ContentFormat []string }
	}
	Window struct{ ShowDocument struct{ Support bool } }
}

// documentParams serve all messages about one document.
type documentParams struct {
	TextDocument struct {
		URI, Text string
		Version   int
	}
	ContentChanges []change
	Position       position
	Range          span
	Context        struct{ Only []string }
}

// A change without a range has the whole text.
type change struct {
	Range *span
	Text  string
}

type diagnostic struct {
	Range    span      `json:"range"`
	Severity int       `json:"severity"`
	Code     string    `json:"code"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []related `json:"relatedInformation"`
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

// The severities of diagnostics, and the types of messages.
const (
	failure = iota + 1
	warning
	information
	hint
)

type codeAction struct {
	Title   string   `json:"title"`
	Kind    string   `json:"kind"`
	Command *command `json:"command,omitempty"`
	Edit    object   `json:"edit,omitempty"`
}

type command struct {
	Title     string   `json:"title"`
	Command   string   `json:"command"`
	Arguments []target `json:"arguments"`
}

// A target is the scenario that a command is about.
type target struct {
	location
	// Text is a hash of the document for which an edit was offered.
	Text string `json:"text,omitempty"`
}
