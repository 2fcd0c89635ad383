package benchmark

import (
	"context"
	"slices"
)

// benchCase is one row of the results. Every run starts with an empty out/ and an empty cache, unless it is prepared.
type benchCase struct {
	name    string
	title   string
	once    bool                                                            // too slow to repeat
	scales  bool                                                            // it is run at ten times the leaves too
	setUp   func(context.Context, workspace) error                          // writes dir, once for all its cases
	serve   func(context.Context, workspace) (stop func() error, err error) // starts what it needs, once
	prepare []command                                                       // run first, untimed
	outDirs []string                                                        // made first, for a program that does not
	edit    edit                                                            // made after that
	timed   []command
	watch   *saves                                         // what is timed instead, while the one command runs
	exit    int                                            // the code that they must end with; a preparation may too
	dir     string                                         // where they run, inside the workspace
	jobs    int                                            // how many of timed run at once; 0 is one
	check   check                                          // made before the edit is taken back
	open    func(context.Context, workspace) (page, error) // measures the page that it wrote
}

// command is a program's name and its arguments.
type command []string

// cold is a fleetgen command that evaluates every leaf and fills no cache, so that ratios compare like with like.
func cold(arguments ...string) command {
	return slices.Concat(command{"fleetgen"}, arguments, command{"--no-cache"})
}

// evalFleet gives the render that every case is checked against.
func evalFleet() command { return cold("eval", "./fleet") }

func evalCached() command { return command{"fleetgen", "eval", "./fleet"} }

// topic is a group of cases with their targets, which are for FullSize. Each has a file of its own.
type topic struct {
	cases   []benchCase
	targets []target
}

func topics(size Size) []topic {
	leaves := size.leaves()
	return []topic{
		evalTopic(leaves), cacheTopic(leaves), watchTopic(leaves), peersTopic(leaves),
		exampleTopic(size), helmTopic(size), everythingTopic(size), reviewTopic(),
		explainTopic(leaves), getTopic(), lintTopic(leaves), appsetTopic(size), driftTopic(size), importTopic(size),
		startTopic(leaves), platformTopic(size), setTopic(leaves), rolloutTopic(size), secretsTopic(size),
		reportTopic(size), floorsTopic(),
	}
}

func plainCases(size Size) (all []benchCase) {
	for _, topic := range topics(size) {
		all = append(all, topic.cases...)
	}
	return all
}

func cases(size Size) []benchCase { return append(plainCases(size), scaledCases(size)...) }

func targets() (all []target) {
	for _, topic := range topics(Size{1, 1, 1}) {
		all = append(all, topic.targets...)
	}
	return append(all, scaledTargets()...)
}
