package lib.spelling_test

import data.lib.spelling

test_slips[written] if {
	some written, [meant, want] in {
		"setings": ["settings", ["typo"]],
		"shpo": ["shop", ["typo"]],
		"API_TOKEN": ["api-token", ["typo"]],
		"wbe-setings": ["web-settings", ["typo"]],
		"xayments-databasx": ["payments-database", ["typo"]],
		"main-payments-db": ["payments-db", ["part"]],
		"orders": ["orders-db", ["part"]],
		"shop-main-db": ["shop-db", ["part"]],
		"acme-prod": ["acme-production", ["part"]],
		"web": ["web-a-b", []],
		"db-1": ["db-2", []],
		"db2": ["db", []],
		"db-ro": ["db-rw", []],
		"app": ["api", []],
		"internal": ["external", []],
		"cluster-east": ["cluster-west", []],
	}
	[slip | slip := spelling.slip(written, meant)] == want
	[slip | some slip in spelling.slips(written, {meant})] == want
}

test_near if {
	alike := {"cat", "Carte", "cast", "cart-v2", "old.cart", "crat"}
	spelling.near("cart", alike | {"cartoon", "basket", "cost"}) == alike
}
