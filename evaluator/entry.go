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
}

// rootMark stands for the root in messages, so that another checkout can use them.
const rootMark = "\x00root"

// encodeEntry refuses a result that tells where the checkout lies.
func encodeEntry(result Result, root string) (content []byte, portable bool) {
	content, err := msgpack.Marshal(entry{result.Files, result.Facts, moved(result.Messages, root+"/", rootMark)})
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
	return Result{Module: module, Files: stored.Files, Facts: stored.Facts, Messages: messages}, true
}

func moved(messages []Message, from, to string) (relocated []Message) {
	for _, message := range messages {
		message.File, message.Text = strings.Replace(message.File, from, to, 1), strings.ReplaceAll(message.Text, from, to)
		relocated = append(relocated, message)
	}
	return relocated
}
