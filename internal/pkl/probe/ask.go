package probe

import "encoding/base64"

// Ask is a Pkl expression for a resource reader's answer about a string, which is itself an expression.
// The address starts with prefix, and carries the module too: Pkl does not tell a reader who asks.
func Ask(prefix, module, expression string) string {
	address := prefix + base64.StdEncoding.EncodeToString([]byte(module)) + ","
	return `read("` + address + `" + ` + expression + `.base64).text`
}

// Asked takes apart what follows the prefix in an address of [Ask]. Any other text gives empty strings.
func Asked(text string) (module, value string) {
	words := decodeWords(text)
	if len(words) != 2 {
		return "", ""
	}
	return words[0], words[1]
}
