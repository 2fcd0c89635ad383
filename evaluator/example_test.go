package evaluator_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"fleetgen/evaluator"
)

// A program that evaluates modules calls [evaluator.ServeIfWorker] first in main.
func Example() {
	root, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(root)
	root, err = filepath.EvalSymlinks(root)
	if err != nil {
		log.Fatal(err)
	}
	module := filepath.Join(root, "greeting.pkl")
	source := `output { files { ["greeting.txt"] { text = "Hello, " + read("prop:name") } } }`
	if err := os.WriteFile(module, []byte(source), 0o644); err != nil {
		log.Fatal(err)
	}

	options := evaluator.Options{Root: root, Properties: map[string]string{"name": "fleet"}}
	err = evaluator.Evaluate(context.Background(), options, []string{module}, func(result evaluator.Result) {
		if result.Err != nil {
			fmt.Println(result.Err.Message)
		}
		for name, content := range result.Files {
			fmt.Printf("%s: %s\n", name, content)
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: greeting.txt: Hello, fleet
}
