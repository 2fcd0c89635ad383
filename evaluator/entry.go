package evaluator

import (
	"bytes"
	"strings"

	"github.com/vmihailenco/msgpack/v5"
)

// entry is a result as the cache holds it. Only the same build reads it, so it needs no version.
type entry struct {
	Files    map[string][]byte
	Facts    string
	Messages []Message
	Run      string
}

// rootMark stands for the root in messages and in the addresses among the facts, so that another checkout can use them.
const rootMark = "\x00root"

// encodeEntry refuses a result that tells where the checkout lies.
func encodeEntry(result Result, root string) (content []byte, portable bool) {
	facts := strings.ReplaceAll(result.Facts, fileURI(root).String()+"/", rootMark)
	content, err := msgpack.Marshal(entry{result.Files, facts, moved(result.Messages, root+"/", rootMark), result.run})
	namesRoot := bytes.Contains(content, []byte(root+"/")) ||
		bytes.Contains(content, []byte(fileURI(root).EscapedPath()+"/"))
	return content, err == nil && !namesRoot
}

func decodeEntry(content []byte, module, root string) (result Result, valid bool) {
	var stored entry
	if len(content) == 0 || msgpack.Unmarshal(content, &stored) != nil {
		return Result{}, false
	}
	messages := moved(stored.Messages, rootMark, root+"/")
	facts := stored.Facts
	if strings.Contains(facts, rootMark) {
		facts = strings.ReplaceAll(facts, rootMark, fileURI(root).String()+"/")
	}
	return Result{Module: module, Files: stored.Files, Facts: facts, Messages: messages, run: stored.Run}, true
}

func moved(messages []Message, from, to string) (relocated []Message) {
	for _, message := range messages {
		message.File, message.Text = strings.Replace(message.File, from, to, 1), strings.ReplaceAll(message.Text, from, to)
		relocated = append(relocated, message)
	}
	return relocated
}
