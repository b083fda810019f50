//go:build e2e

package sidecar

func leaveTheRoll(m mesh) {
	visitor, client := m.from(guest, "visitor"), m.from(shop, "client")
	visitor.isKnownAs(domain+"/ns/guest/sa/client", byHTTP, "server-")
	visitor.reaches(heldOpen, "server-")
	client.reaches(heldOpen, "server-")

	m.Patch(home, roll, `{"spec": {"members": ["shop"]}}`)
	visitor.isRefused(byHTTP, byTCP, heldOpen)
	client.reaches(heldOpen, "server-")
	client.balances(byHTTP)
}

// policy moves the running sidecars to a user's Mesh, which has another root and another domain.
func policy(m mesh) {
	client := m.from(shop, "client")
	allow := func(service, callers string) {
		m.Kubectl(shop, "annotate", "--overwrite", "service", service, "pennant.dev/allow="+callers)
	}
	const siblingByHTTP, siblingByTCP = "http http://sibling.shop/", "tcp sibling.shop:7000"
	allow("sibling", "shop")
	m.Kubectl("", "apply", "-f", "testdata/mesh.yaml")
	m.awaitField(home, plane, "{.status.mesh}", "guarded")
	client.isRefused(byHTTP, byTCP)
	const identity = "spiffe://guarded.mesh-system.mesh.internal/ns/shop/sa/client"
	client.isKnownAs(identity, siblingByHTTP, "sibling")
	// Now that the new identities work, a refusal is the policy's. These Pods have the sibling's account.
	client.isRefused(byHTTP, byTCP)

	allow("server", "shop/client")
	client.balances(byHTTP)
	client.reaches(heldOpen, "server-")
	allow("sibling", "shop/server")
	client.isRefused(siblingByHTTP, siblingByTCP)
	m.from(shop, "sibling").reaches(siblingByHTTP, "sibling")
	client.reaches(heldOpen, "server-")

	allow("server", "shop/another")
	client.isRefused(byHTTP, byTCP, heldOpen)
	allow("server", "*")
	client.isKnownAs(identity, byHTTP, "server-")
}
