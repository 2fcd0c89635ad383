package report

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	// GitHub obeys :: after any white space at the start of a line. It and Azure obey the older forms anywhere.
	commandAtStart = regexp.MustCompile(`^([\s\pZ\p{Cf}]*)(:\p{Cf}*:)`)
	commandWithin  = regexp.MustCompile(`(?i)(#\p{Cf}*#\p{Cf}*(?:vso)?)\[`)

	colorCode = regexp.MustCompile("\x1b\\[[0-9;]*m")
)

// Inert is the last step before text is printed. It leaves nothing that a terminal or a CI service would obey,
// but for line breaks and, if the style has them, colours. GitLab's markers need control characters.
func (s Style) Inert(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		line = commandAtStart.ReplaceAllString(s.plainBetweenColors(line), `$1\$2`)
		lines[i] = commandWithin.ReplaceAllString(line, `$1\[`)
	}
	return strings.Join(lines, "\n")
}

func (s Style) plainBetweenColors(line string) string {
	if !s.Color {
		return Plain(line)
	}
	var plain strings.Builder
	start := 0
	for _, code := range colorCode.FindAllStringIndex(line, -1) {
		plain.WriteString(Plain(line[start:code[0]]) + line[code[0]:code[1]])
		start = code[1]
	}
	return plain.String() + Plain(line[start:])
}

// Linef is [fmt.Sprintf] with a final line break, in which only the format can start a line.
func Linef(format string, args ...any) string {
	oneLine := make([]any, len(args))
	for i, arg := range args {
		oneLine[i] = arg
		if text := fmt.Sprint(arg); strings.Contains(text, "\n") {
			oneLine[i] = Plain(text)
		}
	}
	return fmt.Sprintf(format, oneLine...) + "\n"
}
