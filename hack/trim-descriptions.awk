# Drops the descriptions inside Kubernetes' own large types, which `kubectl explain pod`
# has too. They would be most of Helm's record of a release, which must fit a Secret.
{ match($0, /^ */); depth = RLENGTH }
dropping && (depth > dropping || $0 == "") { next }
{ dropping = 0 }
within && depth <= within { within = 0 }
within && depth > within + 2 && /^ *description: / { dropping = depth; next }
!within && /^ *(affinity|initContainers|additionalContainers|additionalVolumes|additionalVolumeMounts|pvcSpec):$/ { within = depth }
{ print }
