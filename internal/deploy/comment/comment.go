// Package comment keeps one comment on a pull request up to date, on GitHub or GitLab.
package comment

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const pageSize = 100

// Thread is the comments of one pull request.
type Thread struct {
	token      string
	list, item string // URLs; an item's is followed by its ID
	editMethod string
	author     string // empty: ask whoami
	whoami     string
}

// GitHub returns a pull request's thread, as seen by a workflow's own token.
func GitHub(api, repository string, number uint64, token string) Thread {
	issues := api + "/repos/" + repository + "/issues"
	return Thread{
		token:      token,
		list:       fmt.Sprintf("%s/%d/comments", issues, number),
		item:       issues + "/comments",
		editMethod: http.MethodPatch,
		author:     "github-actions[bot]", // that token may not ask who it is
	}
}

// GitLab returns a merge request's thread.
func GitLab(api, project string, number uint64, token string) Thread {
	notes := fmt.Sprintf("%s/projects/%s/merge_requests/%d/notes", api, url.PathEscape(project), number)
	return Thread{token: token, list: notes, item: notes, editMethod: http.MethodPut, whoami: api + "/user"}
}

type account struct{ Login, Username string }

type note struct {
	ID           int64
	Body         string
	User, Author account // GitHub's and GitLab's
}

// Put replaces the comment that key marks, or adds it.
func (t Thread) Put(ctx context.Context, key, text string) (updated bool, err error) {
	marker := "<!-- fleetgen:" + url.QueryEscape(key) + " -->"
	id, err := t.find(ctx, marker)
	if err != nil {
		return false, err
	}
	method := http.MethodPost
	address := t.list
	if id != 0 {
		method = t.editMethod
		address = fmt.Sprintf("%s/%d", t.item, id)
	}
	_, err = call[note](ctx, t.token, method, address, map[string]string{"body": marker + "\n\n" + text})
	return id != 0, err
}

// find returns 0 if there is no such comment. Anyone can post the marker, so the author must match too.
func (t Thread) find(ctx context.Context, marker string) (int64, error) {
	if t.author == "" {
		self, err := call[account](ctx, t.token, http.MethodGet, t.whoami, nil)
		if err != nil {
			return 0, err
		}
		t.author = self.Username
	}
	for page := 1; ; page++ {
		address := fmt.Sprintf("%s?per_page=%d&page=%d", t.list, pageSize, page)
		notes, err := call[[]note](ctx, t.token, http.MethodGet, address, nil)
		if err != nil || len(notes) == 0 { // GitLab filters after paging, so a short page need not be the last
			return 0, err
		}
		for _, found := range notes {
			if cmp.Or(found.User.Login, found.Author.Username) == t.author && strings.HasPrefix(found.Body, marker) {
				return found.ID, nil
			}
		}
	}
}

func call[Answer any](ctx context.Context, token, method, address string, fields map[string]string) (Answer, error) {
	var answer Answer
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var body bytes.Buffer
	if fields != nil {
		if err := json.NewEncoder(&body).Encode(fields); err != nil {
			return answer, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, address, &body)
	if err != nil {
		return answer, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		reason, _ := io.ReadAll(io.LimitReader(response.Body, 300)) // the status alone will do
		return answer, fmt.Errorf("%s %s: %s: %s", method, request.URL.Redacted(), response.Status, bytes.TrimSpace(reason))
	}
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return answer, fmt.Errorf("%s %s: cannot read the answer: %w", method, request.URL.Redacted(), err)
	}
	return answer, nil
}
