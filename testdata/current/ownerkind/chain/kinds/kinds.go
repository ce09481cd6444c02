package kinds

import (
	"fixtures.example/current/ownerkind/shopv1"
)

var Shop = shopv1.GroupVersion.WithKind("Shop")
