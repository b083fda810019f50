package webhook

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
)

// Audience is that of the tokens which are exchanged. Such a token is of no use against the API server.
const Audience = pki.ServerName

// HeapParameter has, in the URL, the limit in bytes that a Pod wants in its bootstrap.
const HeapParameter = "heap"

// grantLifetime bounds how long a Pod that has gone, or one who has copied its files, can read its fleet.
const grantLifetime = time.Hour

// Applicant is a Pod whose token has been verified, and the kind of fleet that it asks to join.
type Applicant struct {
	Kind, Namespace, Account, Pod string
	IPv6                          bool   // it has called from such an address
	HeapLimit                     uint64 // as it says
}

// Ticket admits a Pod to a fleet.
type Ticket struct {
	Fleet fleet.Owner
	// Files go beside its credentials. Expires, if set, is when one of them does.
	Files   map[string][]byte
	Expires time.Time
}

func (s Server) exchange(w http.ResponseWriter, r *http.Request) {
	applicant, code, err := s.authenticate(r)
	if err != nil {
		http.Error(w, err.Error(), code)
		return
	}
	ticket, err := s.Enrol(applicant)
	if err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	lifetime := min(grantLifetime, s.Authority.LeafLifetime)
	files, err := s.Authority.IssueFor(ticket.Fleet, lifetime)
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	if maps.Copy(files, ticket.Files); !ticket.Expires.IsZero() {
		lifetime = max(min(lifetime, time.Until(ticket.Expires)), time.Second)
	}
	reply(w, agent.Grant{Files: files, RenewSeconds: (lifetime / 2).Seconds()})
}

func (s Server) authenticate(r *http.Request) (_ Applicant, code int, _ error) {
	token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	refusal := fmt.Errorf("this needs the token of a Pod, with the audience %s", Audience)
	if token == "" {
		return Applicant{}, http.StatusUnauthorized, refusal
	}
	review := &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token, Audiences: []string{Audience}}}
	if err := s.Client.Create(r.Context(), review); err != nil {
		s.Log.Warn("cannot review a Pod's token", "error", err)
		return Applicant{}, http.StatusServiceUnavailable, errors.New("the API server does not review tokens")
	}
	user := review.Status.User
	namespace, account, err := serviceaccount.SplitUsername(user.Username)
	pods := user.Extra[serviceaccount.PodNameKey]
	// An authenticator that knows nothing of audiences admits any of its tokens, and names none.
	if !review.Status.Authenticated || !slices.Contains(review.Status.Audiences, Audience) || err != nil || len(pods) != 1 {
		return Applicant{}, http.StatusUnauthorized, refusal
	}
	from, _ := netip.ParseAddrPort(r.RemoteAddr)
	heap, _ := strconv.ParseUint(r.URL.Query().Get(HeapParameter), 10, 63) // zero is none
	return Applicant{r.PathValue("kind"), namespace, account, pods[0], from.Addr().Is6(), heap}, http.StatusOK, nil
}
