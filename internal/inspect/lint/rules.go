package lint

// Rule is the name by which users know and silence a kind of finding.
type Rule string

// The rules on sources.
const (
	DeadPredicate     Rule = "dead-predicate"
	MistypedKey       Rule = "mistyped-key"
	SwallowedDefault  Rule = "swallowed-default"
	SkippedSymlink    Rule = "skipped-symlink"
	RedundantOverride Rule = "redundant-override"
	BelongsInParent   Rule = "belongs-in-parent"
	UnusedModule      Rule = "unused-module"
	BadDirective      Rule = "bad-directive"
)

// The rules on rendered objects.
const (
	DoubledEntry       Rule = "doubled-entry"
	PossibleClash      Rule = "possible-clash"
	AutoscaledReplicas Rule = "autoscaled-replicas"
	PlainSecret        Rule = "plain-secret"
	DanglingSelector   Rule = "dangling-selector"
	DanglingReference  Rule = "dangling-reference"
)

// Severity says how bad a rule's findings are.
type Severity string

// The severities, spelt as GitHub's annotations are.
const (
	Error   Severity = "error"   // what is deployed is not what the sources say, or does harm
	Warning Severity = "warning" // probably wrong, but it depends on what the fleet does not show
	Notice  Severity = "notice"  // the same output could be had from less
)

// Description is a row of the table of rules.
type Description struct {
	Rule     Rule
	Severity Severity
	Summary  string
}

// Rules lists every rule, the gravest first.
func Rules() []Description {
	return []Description{
		{DeadPredicate, Error, "a [[predicate]] that matches no entry"},
		{SwallowedDefault, Error, "a bare `default` key, which Pkl takes as its own"},
		{SkippedSymlink, Error, "a symlink that a glob leaves out"},
		{DoubledEntry, Error, "two entries of a list, such as env, with one key"},
		{PlainSecret, Error, "a Secret whose values will be committed"},
		{BadDirective, Error, "a lint comment that cannot be understood"},
		{MistypedKey, Warning, "a new key that is nearly an inherited one"},
		{PossibleClash, Warning, "an object that two leaves may write to one cluster"},
		{AutoscaledReplicas, Warning, "a workload with `replicas` that an autoscaler also scales"},
		{DanglingSelector, Warning, "a Service that selects no pod"},
		{DanglingReference, Warning, "a ConfigMap, Secret or claim that a pod needs and nothing makes"},
		{UnusedModule, Warning, "a module that no leaf uses"},
		{RedundantOverride, Notice, "an override that repeats the inherited value"},
		{BelongsInParent, Notice, "an override that all siblings repeat"},
	}
}

// Severity is empty for a name that is no rule.
func (r Rule) Severity() Severity {
	for _, description := range Rules() {
		if description.Rule == r {
			return description.Severity
		}
	}
	return ""
}
