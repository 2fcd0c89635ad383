package manifest

import (
	"math/rand/v2"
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
	accepted := 0
	for range 20_000 {
		lines := strings.SplitAfter(plainObject, "\n")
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
		if documents, err := ReadDocuments(data); err != nil || len(documents) != 1 {
			t.Fatalf("%d documents and %v from:\n%s", len(documents), err, data)
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d cases were plain", accepted)
	}
}
