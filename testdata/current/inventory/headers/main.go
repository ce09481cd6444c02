// A proxy writes the headers that make a request another user's.
package main

import "net/http"

func main() {
	http.HandleFunc("/", func(_ http.ResponseWriter, q *http.Request) {
		q.Header.Set("Accept", "application/json")
		q.Header.Set("Impersonate-User", "auditor")  // needs: impersonate users possibly
		q.Header.Add("impersonate-group", "readers") // needs: impersonate groups possibly
		q.Header.Set("Impersonate-Uid", "7")         // needs: unresolved
	})
	_ = http.ListenAndServe("localhost:8080", nil)
}
