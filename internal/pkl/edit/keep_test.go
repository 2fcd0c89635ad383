package edit

import "testing"

func TestSetKeepsComments(t *testing.T) {
	check(t, []example{
		{"a value", "a = List(\n  1, // one\n  /* two */ 2\n)\n", "a", "a =\n  // one\n  /* two */\n  7\n"},
		{"on its own line", "a =\n  1 // one\n  + 2\n", "a", "a =\n  // one\n  7\n"},
		{"none", "a {\n  b = \"// no\"\n}\n", "a", "a = 7\n"},
		{
			"directives", "a { // lint:ignore x\n  b = 1 // lint:ignore y\n  // why\n}\n", "a",
			"a = // lint:ignore x\n  // why\n  7\n",
		},
	}, setSeven)
}

func TestRemoveLeavesNoDirectiveToAnotherMember(t *testing.T) {
	check(t, []example{
		{"beside", "x = 1 // lint:ignore foo why\ny = 2\n", "x", "y = 2\n"},
		{"above", "// lint:ignore foo why\n// note\n\nx = 1\ny = 2\n", "x", "// note\n\ny = 2\n"},
		{"a block comment", "a {\n  /* lint:ignore foo */ x = 1\n  y = 2\n}\n", "a.x", "a {\n  y = 2\n}\n"},
		{"after text", "x = \"\"\"\n  a\n  \"\"\" // lint:ignore foo\ny = 2\n", "x", "y = 2\n"},
		{"above a doc comment", "// lint:ignore foo\n/// Doc.\nx = 1\ny = 2\n", "x", "y = 2\n"},
		{"below a doc comment", "/// Doc.\n// lint:ignore foo\nx = 1\ny = 2\n", "x", "y = 2\n"},
		{"shared", "x = 1; y = 2 // lint:ignore foo\n", "x", "y = 2 // lint:ignore foo\n"},
		{
			"those of neighbours", "w = 0 // lint:ignore a\nx = 1\n// lint:ignore b\ny = 2\n", "x",
			"w = 0 // lint:ignore a\n// lint:ignore b\ny = 2\n",
		},
	}, Remove)
}

func TestRemoveKeepsComments(t *testing.T) {
	check(t, []example{
		{"in the head", "/// Doc.\n// one\n@Unlisted\n// two\nx = 1\ny = 2\n", "x", "// one\n// two\ny = 2\n"},
		{"for the whole module", "x {\n  // lint:disable foo\n}\ny = 2\n", "x", "// lint:disable foo\ny = 2\n"},
	}, Remove)
}
