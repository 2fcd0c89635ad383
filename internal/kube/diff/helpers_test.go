package diff

import (
	"encoding/json"
	"fmt"
	"strings"
)

type failer interface{ Fatal(...any) }

func compare(t failer, files ...File) *Result {
	result, err := Compare(files)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// file takes an empty side for an absent one.
func file(path, before, after string) File {
	content := func(text string) []byte {
		if text == "" {
			return nil
		}
		return []byte(text)
	}
	return File{Owner: "leaf", Path: path, Old: content(before), New: content(after)}
}

func object(apiVersion, kind, body string) string {
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: a}\n%s\n", apiVersion, kind, body)
}

func asJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func describe(result *Result) string {
	var lines []string
	add := func(line, note string, dangers []Danger) {
		for _, danger := range dangers {
			line += " !" + danger.Rule
		}
		if note != "" {
			line += " # " + note
		}
		lines = append(lines, line)
	}
	for _, object := range result.Objects {
		if len(object.Fields) == 0 {
			add(fmt.Sprint(object.Action, " ", object.ID), object.Note, object.Dangers)
		}
		for _, field := range object.Fields {
			add(
				fmt.Sprint(field.Action, " ", field.Path, " ", asJSON(field.Old), " ", asJSON(field.New)),
				field.Note,
				field.Dangers,
			)
		}
	}
	for _, path := range result.Reformatted {
		lines = append(lines, "reformatted "+path)
	}
	return strings.Join(lines, "; ")
}
