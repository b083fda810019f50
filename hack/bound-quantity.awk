# Narrows Kubernetes' pattern for a quantity in a generated CRD. It admits
# exponents that do not parse, or take minutes to, and that one object then
# stops every list of its kind.
index($0, "pattern: ^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|") {
  $0 = substr($0, 1, index($0, "^") - 1) "^[+-]?([0-9]{1,19}(\\.[0-9]{0,9})?|\\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
}
{ print }
