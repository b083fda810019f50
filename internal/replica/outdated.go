package replica

import apierrors "k8s.io/apimachinery/pkg/api/errors"

// UnlessOutdated drops the error of a write to an object that has changed or
// gone. The watch is about to bring that change, and with it another attempt.
func UnlessOutdated(err error) error {
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
