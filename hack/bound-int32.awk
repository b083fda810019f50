# Gives each int32 of a generated CRD the bounds that it lacks. The API server
# admits a larger number, and that one object then fails every list of its kind.
# It relies on a schema's keys being sorted: format, maximum, minimum, type.
/^ *format: int32$/ { open = 1; low = high = 0; indent = $0; sub(/format.*/, "", indent) }
open && index($0, indent "maximum:") == 1 { high = 1 }
open && index($0, indent "minimum:") == 1 { low = 1 }
open && $0 == indent "type: integer" {
  if (!high) print indent "maximum: 2147483647"
  if (!low) print indent "minimum: -2147483648"
  open = 0
}
{ print }
