apiVersion: v2
name: pennant
description: An Envoy control plane that is driven with kubectl
home: https://github.com/pennant/pennant
# A release sets both versions when it packages the chart.
version: 0.0.0
appVersion: dev
# The preStop sleep needs 1.30.
kubeVersion: ">=1.30.0-0"
annotations:
  artifacthub.io/license: Apache-2.0
