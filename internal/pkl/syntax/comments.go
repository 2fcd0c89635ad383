package syntax

import "strings"

// Commented returns a token on the line that the comment at tokens[index] is about: the comment itself if
// something precedes it on its line or no code follows it, and otherwise the next code.
func Commented(source string, tokens []Token, index int) Token {
	comment := tokens[index]
	before := strings.TrimPrefix(source[:comment.Offset], byteOrderMark)
	if strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]) != "" {
		return comment
	}
	for _, token := range tokens[index:] {
		if token.Kind != Comment {
			return token
		}
	}
	return comment
}
