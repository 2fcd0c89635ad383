package cli

import (
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"fleetgen/internal/author/scaffold"
)

// labelSelector is the value of --selector. Repeating the flag narrows it.
type labelSelector struct{ scaffold.Selector }

func (s *labelSelector) Type() string   { return "labels" }
func (s *labelSelector) String() string { return s.Text }

func (s *labelSelector) Set(text string) (err error) {
	s.Text = strings.TrimPrefix(s.Text+","+text, ",")
	s.Labels, err = labels.Parse(s.Text)
	return err
}
