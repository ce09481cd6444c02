// Package shop has the shape of the informers of one API group.
package shop

import v1 "fixtures.example/current/neverstarted/generated/externalversions/shop/v1"

type Interface interface{ V1() v1.Interface }
