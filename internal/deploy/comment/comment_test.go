package comment

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const comments = "/api/v3/repos/acme/deploy/issues/7/comments"

// github is a mock of one pull request, which ignores paging.
type github struct {
	login  string
	notes  []note
	pauses []time.Duration
	// intercept sees each request first, and tells whether it has answered.
	intercept func(http.ResponseWriter, *http.Request) bool
}

func (g *github) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if g.intercept != nil && g.intercept(w, r) {
		return
	}
	switch route := r.Method + " " + r.URL.Path; {
	case route == "GET /api/v3/user" && strings.HasSuffix(g.login, "[bot]"):
		http.Error(w, "not for an App", http.StatusForbidden)
	case route == "GET /api/v3/user":
		_, _ = fmt.Fprintf(w, `{"login": %q}`, g.login)
	case route == "POST /api/graphql" && g.login != workflowAuthor:
		_, _ = fmt.Fprintf(w, `{"data": {"viewer": {"login": %q}}}`, g.login)
	case route == "GET "+comments:
		_ = json.NewEncoder(w).Encode(g.notes)
	case route == "POST "+comments, r.Method == http.MethodPatch:
		g.store(r)
		_, _ = fmt.Fprint(w, "{}")
	default:
		http.NotFound(w, r)
	}
}

func (g *github) store(r *http.Request) {
	id, err := strconv.Atoi(r.URL.Path[strings.LastIndex(r.URL.Path, "/")+1:])
	if err != nil {
		id = len(g.notes) + 1
		g.notes = append(g.notes, note{ID: int64(id), User: account{Login: g.login}})
	}
	_ = json.NewDecoder(r.Body).Decode(&g.notes[id-1])
}

func (g *github) put(t *testing.T, text string) (updated bool, err error) {
	server := httptest.NewServer(g)
	defer server.Close()
	thread := GitHub(server.URL+"/api/v3", "acme/deploy", 7, "token")
	thread.pause = func(_ context.Context, pause time.Duration) error {
		g.pauses = append(g.pauses, pause)
		return nil
	}
	return thread.Put(t.Context(), "key", text)
}

func TestEachKindOfTokenKeepsOneComment(t *testing.T) {
	for _, login := range []string{"person", "an-app[bot]", workflowAuthor} {
		copied := note{ID: 1, Body: "<!-- fleetgen:key -->", User: account{Login: "other[bot]"}}
		server := &github{login: login, notes: []note{copied}}
		for i, text := range []string{"first", "second"} {
			if updated, err := server.put(t, text); err != nil || updated != (i > 0) {
				t.Errorf("%s, %s: got %v, %v", login, text, updated, err)
			}
		}
		if len(server.notes) != 2 || server.notes[0] != copied || !strings.HasSuffix(server.notes[1].Body, "second") {
			t.Errorf("%s: got %+v", login, server.notes)
		}
	}
}

func TestOneFailureAnywhereLeavesOneComment(t *testing.T) {
	const requests = 4 // who am I, twice; the list; the post
	for failing := 1; failing <= requests; failing++ {
		for _, stored := range []bool{false, true} {
			server, count := &github{login: "an-app[bot]"}, 0
			server.intercept = func(w http.ResponseWriter, r *http.Request) bool {
				count++
				if count != failing {
					return false
				}
				if stored && failing == requests {
					server.store(r)
				}
				w.WriteHeader(http.StatusBadGateway)
				return true
			}
			updated, err := server.put(t, "text")
			if err != nil || updated || len(server.notes) != 1 || len(server.pauses) != 1 {
				t.Errorf("request %d, stored %v: got %v, %v, %+v", failing, stored, updated, err, server)
			}
		}
	}
}

func TestPauses(t *testing.T) {
	const s = time.Second
	later := time.Now().Add(time.Hour)
	exhausted := http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {fmt.Sprint(later.Unix())}}
	for _, test := range []struct {
		status  int
		header  http.Header
		pauses  []time.Duration
		failure string
	}{
		{502, nil, []time.Duration{2 * s, 4 * s, 8 * s, 16 * s}, "after 5 attempts"},
		{429, http.Header{"Retry-After": {"7"}}, []time.Duration{7 * s, 7 * s, 8 * s, 16 * s}, "429"},
		{403, http.Header{"Retry-After": {"60"}}, []time.Duration{60 * s, 60 * s, 60 * s, 60 * s}, "403"},
		{429, http.Header{"Retry-After": {later.UTC().Format(http.TimeFormat)}}, nil, "asks to wait"},
		{403, exhausted, nil, "asks to wait"},
		{403, nil, nil, "403"},
		{422, nil, nil, "422"},
		{301, http.Header{"Location": {"/api/v3/user"}}, nil, "nothing was written"},
	} {
		server := &github{login: "person", intercept: func(w http.ResponseWriter, r *http.Request) bool {
			if r.Method != http.MethodPost {
				return false
			}
			for name, values := range test.header {
				w.Header()[name] = values
			}
			w.WriteHeader(test.status)
			return true
		}}
		_, err := server.put(t, "text")
		if err == nil || !strings.Contains(err.Error(), test.failure) || !slices.Equal(server.pauses, test.pauses) {
			t.Errorf("%d %v: got %v after %v", test.status, test.header, err, server.pauses)
		}
	}
}

func TestEndlessPagesAreAnError(t *testing.T) {
	server := &github{login: "person", intercept: func(w http.ResponseWriter, r *http.Request) bool {
		page := r.URL.Query().Get("page")
		if page != "" {
			_, _ = fmt.Fprintf(w, `[{"id": %s}]`, page)
		}
		return page != ""
	}}
	if _, err := server.put(t, "text"); err == nil || len(server.notes) > 0 {
		t.Errorf("got %v, %+v", err, server.notes)
	}
}
