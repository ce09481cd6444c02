// This file lets the package declare a function with no body.
