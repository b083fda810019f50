package xds

// Limits lets a test bring a limit within its reach.
type Limits = limits

// Tuned returns options with some limits changed.
func Tuned(o Options, change func(*Limits)) Options {
	o.limits = defaultLimits
	change(&o.limits)
	return o
}

// decode takes both of a decoder's steps, and leaves the request in it.
func (d *decoder) decode(b []byte) error {
	err := d.begin(b)
	if err == nil && d.request != nil {
		d.request = d.finish()
	}
	return err
}
