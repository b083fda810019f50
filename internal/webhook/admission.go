package webhook

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// admission refuses a request for which decide has an error.
func admission(decide func(context.Context, *admissionv1.AdmissionRequest) (patch []byte, err error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxReviewBytes)).Decode(&review); err != nil || review.Request == nil {
			http.Error(w, "the body is no AdmissionReview", http.StatusBadRequest)
			return
		}
		patch, err := decide(r.Context(), review.Request)
		response := &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: err == nil}
		if err != nil {
			response.Result = &metav1.Status{Code: http.StatusForbidden, Reason: metav1.StatusReasonForbidden, Message: err.Error()}
		} else if patch != nil {
			response.Patch, response.PatchType = patch, new(admissionv1.PatchTypeJSONPatch)
		}
		reply(w, admissionv1.AdmissionReview{TypeMeta: review.TypeMeta, Response: response})
	}
}

func (s Server) inject(_ context.Context, request *admissionv1.AdmissionRequest) ([]byte, error) {
	pod := &corev1.Pod{}
	if err := json.Unmarshal(request.Object.Raw, pod); err != nil {
		return nil, err
	}
	pod.Namespace = request.Namespace
	root, err := s.Authority.Root()
	if err != nil {
		return nil, err
	}
	patch, err := s.Inject(pod, string(root))
	if err != nil {
		return nil, err
	}
	return patch.Bytes()
}

func (s Server) guard(ctx context.Context, request *admissionv1.AdmissionRequest) ([]byte, error) {
	needs, err := s.Guard(request)
	if err != nil {
		return nil, err
	}
	// An administrator costs one review, however long the list.
	if len(needs) > 1 && !slices.ContainsFunc(needs, func(need authorizationv1.ResourceAttributes) bool {
		need.Namespace = needs[0].Namespace
		return need != needs[0]
	}) {
		everywhere := needs[0]
		if everywhere.Namespace = ""; s.check(ctx, request.UserInfo, everywhere) == nil {
			return nil, nil
		}
	}
	for _, need := range needs {
		if err := s.check(ctx, request.UserInfo, need); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (s Server) check(ctx context.Context, user authenticationv1.UserInfo, need authorizationv1.ResourceAttributes) error {
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{}, ResourceAttributes: &need,
	}}
	for key, values := range user.Extra {
		review.Spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	if err := s.Client.Create(ctx, review); err != nil {
		return fmt.Errorf("cannot check the rights of %s: %w", user.Username, err)
	}
	if review.Status.Allowed {
		return nil
	}
	where := "every namespace"
	if need.Namespace != "" {
		where = "the namespace " + need.Namespace
	}
	return fmt.Errorf("this needs the right to %s %s in %s, which %s lacks", need.Verb, path.Join(need.Resource, need.Name), where, user.Username)
}
