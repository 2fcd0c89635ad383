package evaluator

import (
	"bytes"
	"strings"

	"github.com/vmihailenco/msgpack/v5"
)

// entry is a result as the cache holds it. Only the same build reads it, so it needs no version.
// The files' contents follow it, so that a hit need not copy them.
type entry struct {
	Names    []string
	Sizes    []int
	Facts    string
	Messages []Message
	Run      string
}

// rootMark stands for the root in messages and in the addresses among the facts, so that another checkout can use them.
const rootMark = "\x00root"

// encodeEntry refuses a result that tells where the checkout lies.
func encodeEntry(result Result, root string) (content []byte, portable bool) {
	stored := entry{
		Facts:    strings.ReplaceAll(result.Facts, fileURI(root).String()+"/", rootMark),
		Messages: moved(result.Messages, root+"/", rootMark),
		Run:      result.run,
	}
	for name, data := range result.Files {
		stored.Names = append(stored.Names, name)
		stored.Sizes = append(stored.Sizes, len(data))
	}
	content, err := msgpack.Marshal(stored)
	for _, name := range stored.Names {
		content = append(content, result.Files[name]...)
	}
	namesRoot := bytes.Contains(content, []byte(root+"/")) ||
		bytes.Contains(content, []byte(fileURI(root).EscapedPath()+"/"))
	return content, err == nil && !namesRoot
}

func decodeEntry(content []byte, module, root string) (result Result, valid bool) {
	var stored entry
	reader := bytes.NewReader(content)
	if msgpack.NewDecoder(reader).Decode(&stored) != nil {
		return Result{}, false
	}
	files := make(map[string][]byte, len(stored.Names))
	rest := content[len(content)-reader.Len():] // the store has checked that it is whole
	for i, size := range stored.Sizes {
		files[stored.Names[i]] = rest[:size:size]
		rest = rest[size:]
	}
	messages := moved(stored.Messages, rootMark, root+"/")
	facts := stored.Facts
	if strings.Contains(facts, rootMark) {
		facts = strings.ReplaceAll(facts, rootMark, fileURI(root).String()+"/")
	}
	return Result{Module: module, Files: files, Facts: facts, Messages: messages, run: stored.Run}, true
}

func moved(messages []Message, from, to string) (relocated []Message) {
	for _, message := range messages {
		message.File, message.Text = strings.Replace(message.File, from, to, 1), strings.ReplaceAll(message.Text, from, to)
		relocated = append(relocated, message)
	}
	return relocated
}
