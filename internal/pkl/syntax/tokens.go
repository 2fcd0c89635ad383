package syntax

// Tokens returns every token in the order in which they end, those within interpolations too.
func Tokens(source string) []Token { return AppendTokens(nil, source) }

// AppendTokens is [Tokens] for a caller that has memory to reuse.
func AppendTokens(tokens []Token, source string) []Token {
	lexer := NewLexer(source)
	lexer.observe = func(token Token) { tokens = append(tokens, token) }
	for {
		if lexer.Next().Kind == End {
			return tokens
		}
	}
}
