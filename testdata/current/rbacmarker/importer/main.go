// This binary imports the package above. Markers that none imports would count for every binary of the module.
package main

import _ "fixtures.example/current/rbacmarker"

func main() {}
