package bootstrap

import (
	"context"
	"net/http"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
)

const maxAttemptsOnConflict = 5

// apply carries out the plan, and calls done after each step that was to write. It stops at the first failure.
func (p *Plan) apply(ctx context.Context, done func(*Step)) error {
	var pending []*Step // CRDs; unchanged ones too, since an earlier run may have ended before they were established
	for _, step := range p.Steps {
		if !step.IsFoundation() {
			if err := establishAll(ctx, pending); err != nil {
				return err
			}
			pending = nil
		}
		if step.Writes() {
			if err := step.write(ctx); err != nil {
				return err
			}
			done(step)
		}
		if argocd.IsCRD(step.object.ID) && step.Action != Leave {
			pending = append(pending, step)
		}
	}
	return establishAll(ctx, pending)
}

func establishAll(ctx context.Context, crds []*Step) error {
	for _, crd := range crds {
		if err := crd.establish(ctx, establishTimeout); err != nil {
			return err
		}
	}
	return nil
}

// write reads the object again first: Argo CD may have taken it since the plan was made,
// and an apply could erase its mark.
func (s *Step) write(ctx context.Context) (err error) {
	for range maxAttemptsOnConflict {
		s.live, err = s.client.Get(ctx, s.Ref)
		if err != nil {
			return err
		}
		if why := s.whyLeave(); why != "" {
			s.Action, s.Note = Leave, why
			return nil
		}
		body, _ := s.body()
		if version := manifest.TextAt(s.live, "metadata", "resourceVersion"); version != "" {
			body = withMetadata(body, func(metadata client.Fields) { metadata["resourceVersion"] = version })
		}
		_, err = s.client.Apply(ctx, s.Ref, body, applyOptions(false))
		if client.Code(err) != http.StatusConflict {
			break
		}
	}
	return err
}
