package manifest

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const plainObject = `apiVersion: v1
kind: Pod
metadata:
  name: web
  labels:
    app.kubernetes.io/name: wéb
    'y': '1'
spec:
  containers:
  - name: main
    args:
    - --port=80
    - 'a: b'
    - |-
      one
        two: [

      three
    - - 1
      - {}
    image: example.com/web:1
  - script: |
      #!/bin/sh
    none: []
  empty:
  last: null
`

func TestBrokenYAMLBelowTheIdentity(t *testing.T) {
	if !isPlainYAML([]byte(plainObject)) {
		t.Error("the usual shape needs the parser")
	}
	for _, ending := range []string{
		"  a: [1\n", "  a: 'open\n", "  last: 2\n", "  'last': 2\n", "  a: b: c\n", "   a: 1\n", "  - a\n", "  a: *b\n",
		"  a:\n\tb: 1\n", "  a: .inf\n", "  a: \x01\n", "  a: \xff\n", "  a: {{ x }}\n", "  words\n", "spec: {}\n",
	} {
		if _, err := Identify([]byte(plainObject + ending)); err == nil {
			t.Errorf("accepted %q", ending)
		}
	}
}

func TestPlainYAMLIsReadable(t *testing.T) {
	const all = " ,  ,\n,\n  ,- ,-,:,: ,',\",#, #,|,|-,>,[,{,},&a ,*a,!,? ,<<,.inf,-.NaN,---,...,%,@,a,\t"
	pieces := strings.Split(all, ",")
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // the cases must repeat
	accepted, read := 0, 0
	withoutBlocks := regexp.MustCompile(`\|-?\n(?:      .*\n|\n)*`).ReplaceAllString(plainObject, "8080\n")
	for round := range 30_000 {
		lines := strings.SplitAfter([]string{plainObject, withoutBlocks}[round%2], "\n")
		for range 1 + random.IntN(3) {
			i := random.IntN(len(lines))
			at := random.IntN(len(lines[i]) + 1)
			switch random.IntN(5) {
			case 0:
				lines = slices.Delete(lines, i, i+1)
			case 1:
				lines = slices.Insert(lines, random.IntN(len(lines)), lines[i])
			case 2:
				lines[i] = lines[i][:at] + lines[i][at+random.IntN(len(lines[i])-at+1):]
			case 3:
				lines[i] = lines[i][:at] + pieces[random.IntN(len(pieces))] + "\n"
			default:
				lines[i] = lines[i][:at] + pieces[random.IntN(len(pieces))] + lines[i][at:]
			}
		}
		data := []byte(strings.Join(lines, ""))
		if !isPlainYAML(data) {
			continue
		}
		accepted++
		parsed, err := text{data: data}.parse(&aliasBudget{limit: MaxAliasSize})
		if documents, _ := ReadDocuments(data); err != nil || len(documents) != 1 {
			t.Fatalf("%d documents and %v from:\n%s", len(documents), err, data)
		}
		if value, sure := readPlain(data); sure {
			read++
			if !reflect.DeepEqual(value, parsed) {
				t.Fatalf("read %v, and the parser %v, from:\n%s", value, parsed, data)
			}
		}
	}
	if accepted < 1000 || read < 1000 {
		t.Errorf("only %d cases were plain, and %d read", accepted, read)
	}
}

func TestPlainScalarsReadAsTheParserReadsThem(t *testing.T) {
	pieces := strings.Fields(`0 1 7 19 9223372036854775807 - + . _ : , e E x o b f T Z m Mi / ~ < << = ' y N no On
		true TRUE Null inf nan 2001-12-14 21:59:43 é \ " |`)
	pieces = append(pieces, " ")
	random := rand.New(rand.NewPCG(2, 2)) //nolint:gosec // the cases must repeat
	read := 0
	for range 30_000 {
		scalar := ""
		for range 1 + random.IntN(4) {
			scalar += pieces[random.IntN(len(pieces))]
		}
		for _, document := range []string{"a: " + scalar, "- " + scalar, scalar + ": a", "'" + scalar + "':\n  a: b"} {
			data := []byte(document + "\n")
			value, sure := readPlain(data)
			if !sure {
				continue
			}
			read++
			parsed, err := text{data: data}.parse(&aliasBudget{limit: MaxAliasSize})
			if err != nil || !reflect.DeepEqual(value, parsed) {
				t.Fatalf("read %#v, and the parser %#v and %v, from %q", value, parsed, err, data)
			}
		}
	}
	if read < 10_000 {
		t.Errorf("only %d cases were read", read)
	}
}
