package render

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fleetgen/evaluator"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/repourl"
	"fleetgen/internal/fleet/redact"
	"fleetgen/internal/fleet/tree"
)

const (
	templateModule = "AppEnvCluster.pkl"
	maxDetailLines = 12
)

// translator restates what Pkl says in terms of the user's own files.
type translator struct {
	fleetDir string
	redactor *redact.Redactor
	remedies map[evaluator.Guard]string
	paths    *regexp.Regexp // absolute paths and URIs within the project
}

func newTranslator(fleet *tree.Fleet, options Options) translator {
	root := options.Evaluator.Root
	spellings := regexp.QuoteMeta(root) + "|file:(?://)?" + regexp.QuoteMeta((&url.URL{Path: root}).EscapedPath())
	paths := regexp.MustCompile("(?:" + spellings + ")[^\\s`\"),:]*")
	t := translator{fleetDir: fleet.Dir, remedies: options.Remedies, paths: paths}
	if !options.ShowSecrets {
		t.redactor = redact.New(fleet, options.Evaluator, func(file string) bool { return IsUsers(fleet.Dir, file) })
	}
	return t
}

// CheckLayout is [tree.Fleet.Check], without the source lines that may spell out a secret.
func CheckLayout(fleet *tree.Fleet, selection tree.Selection, options Options) error {
	return newTranslator(fleet, options).redactor.Sources(problem.From(fleet.Check(selection))).Err()
}

// Of these guards fleetgen speaks itself, and quotes nothing but a size, a time or a file's name.
var limitGuards = []evaluator.Guard{
	evaluator.GuardTimeout, evaluator.GuardMemory, evaluator.GuardFileBytes, evaluator.GuardOutputBytes,
}

// failure restates why a module has no result. module is empty if the error stopped the whole run.
func (t translator) failure(module string, err *evaluator.Error) problem.Problem {
	message, detail := reword(module, err.Message, err.Detail)
	said := t.shorten(message + "\n" + firstLines(detail, maxDetailLines))
	shown := said
	if !slices.Contains(limitGuards, err.Guard) && !t.isAboutRenderedChart(err) {
		shown = t.redactor.Message(module, err.Frames, said)
	}
	message, detail, _ = strings.Cut(shown, "\n")
	p := problem.Problem{Message: message}
	hints := []string{detail, t.remedies[err.Guard]}
	if user := slices.IndexFunc(err.Frames, t.isUsers); user >= 0 {
		frame := mendEndOfFile(err.Frames[user], err.Message)
		p.File, p.Line, p.Source = frame.File, frame.Line, sourceLine(frame)
		hints = append(hints, duplicateHint(err.Message, frame))
	} else if len(err.Frames) > 0 && err.Frames[0].File != "" && !strings.Contains(sourceLine(err.Frames[0]), "throw(") {
		// The template did not mean to fail, so it may have been edited or be too old.
		hints = append(hints, fmt.Sprintf("raised at %s:%d", problem.Path(err.Frames[0].File), err.Frames[0].Line))
	}
	p.Hint = strings.Join(slices.DeleteFunc(hints, func(hint string) bool { return hint == "" }), "\n")
	if shown != said {
		p = redact.WithNotice(p)
	}
	return t.redactor.Sources(problem.List{p})[0]
}

func (t translator) message(module string, message evaluator.Message) problem.Problem {
	var label, shown string
	if message.Trace {
		label, shown = "trace: ", t.redactor.Trace(module, message.Frame, message.Text)
	} else {
		shown = t.redactor.Message(module, []evaluator.Frame{message.Frame}, message.Text)
	}
	text, detail, _ := strings.Cut(shown, "\n")
	p := problem.Problem{File: message.File, Line: message.Line, Message: label + text, Hint: detail}
	if shown != message.Text {
		return redact.WithNotice(p)
	}
	return p
}

// isUsers is false for the standard library, packages and the vendored templates.
func (t translator) isUsers(frame evaluator.Frame) bool {
	if frame.File == "" || filepath.Base(frame.File) == templateModule {
		return false
	}
	for dir := filepath.Dir(frame.File); !files.Within(dir, t.fleetDir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, templateModule)); err == nil {
			return false
		}
	}
	return true
}

var webAddress = regexp.MustCompile("https?://[^\\s`\"]+")

// shorten makes paths relative, and takes the credentials out of URLs.
func (t translator) shorten(text string) string {
	text = webAddress.ReplaceAllStringFunc(text, repourl.Redact)
	return t.paths.ReplaceAllStringFunc(text, func(path string) string {
		if uri, err := url.Parse(path); err == nil && uri.Scheme == "file" {
			path = uri.Path
		}
		return problem.Path(path)
	})
}

var endOfFilePattern = regexp.MustCompile("^(?:Missing `}` delimiter|Unexpected end of file|Unexpected token `EOF`)")

// mendEndOfFile gives the last line for a module that ends too early. Without a final line break, Pkl says line 1.
func mendEndOfFile(frame evaluator.Frame, message string) evaluator.Frame {
	if frame.Line == 1 && endOfFilePattern.MatchString(message) {
		data, _ := os.ReadFile(frame.File) // without the file, Pkl's line stands
		frame.Line += strings.Count(strings.TrimRight(string(data), " \t\r\n"), "\n")
	}
	return frame
}

// sourceLine reads the file itself: Pkl's copy of the line is trimmed, and may be instrumented.
func sourceLine(frame evaluator.Frame) string {
	data, _ := os.ReadFile(frame.File) // without the file, the error just shows no source
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\uFEFF")) {
		number++
		if number == frame.Line {
			return strings.TrimRight(line, "\r\n")
		}
	}
	return ""
}

func firstLines(text string, count int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) > count {
		lines = append(lines[:count], fmt.Sprintf("(%d more lines)", len(lines)-count))
	}
	return strings.Join(lines, "\n")
}
