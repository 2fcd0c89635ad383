package deps

import "iter"

// Files yields the inputs that the sources name, each with whether it is loaded as a module,
// not read as a resource. Files may repeat, and a glob errs on the side of too many.
func (i *Inputs) Files() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for _, c := range i.closures {
			for _, m := range c.modules {
				for index, file := range m.files {
					if !yield(file, index == 0) {
						return
					}
				}
			}
		}
	}
}
