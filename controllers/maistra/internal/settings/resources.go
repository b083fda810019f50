package settings

import (
	"encoding/json"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

var (
	bytesForm = regexp.MustCompile(`^[0-9]{1,15}(\.[0-9]{1,3})?([KMGT]i|[kMGT])?$`)
	// amountForms are those of a Contour's schema. A quantity with a huge exponent would take hours to parse.
	amountForms = map[corev1.ResourceName]*regexp.Regexp{
		corev1.ResourceCPU: regexp.MustCompile(`^[0-9]{1,9}(\.[0-9]{1,3})?m?$`), corev1.ResourceMemory: bytesForm, corev1.ResourceEphemeralStorage: bytesForm,
	}
)

type writtenAmounts = map[corev1.ResourceName]json.RawMessage

// resources lowers a request to its limit, since a profile may have the one and the object the other.
func (r *reader) resources(path string) corev1.ResourceRequirements {
	written := decode[struct {
		Requests writtenAmounts `json:"requests"`
		Limits   writtenAmounts `json:"limits"`
	}](r, path, "requests and limits, as in a container")
	set := corev1.ResourceRequirements{Requests: r.amounts(path+".requests", written.Requests), Limits: r.amounts(path+".limits", written.Limits)}
	for name, limit := range set.Limits {
		if request, exists := set.Requests[name]; exists && request.Cmp(limit) > 0 {
			set.Requests[name] = limit
		}
	}
	return set
}

func (r *reader) amounts(path string, written writtenAmounts) corev1.ResourceList {
	if len(written) == 0 {
		return nil
	}
	list := corev1.ResourceList{}
	for name, raw := range written {
		text := strings.Trim(string(raw), `"`)
		if form, known := amountForms[name]; !known || !form.MatchString(text) {
			r.refuse(path+"."+string(name), text, "must be an amount of cpu, such as 500m, or of memory or ephemeral-storage, such as 256Mi")
			continue
		}
		amount := resource.MustParse(text)
		if name != corev1.ResourceCPU {
			amount.RoundUp(0) // or 1.1Gi would be written in thousandths of a byte
		}
		list[name] = amount
	}
	return list
}
