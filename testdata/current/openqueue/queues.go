package openqueue

import "k8s.io/client-go/util/workqueue"

func fill(q *workqueue.Typed[string]) int {
	q.Add("a")
	return q.Len()
}

func leftOpen() bool {
	q := workqueue.NewTyped[string]() // want "never shut down"
	return fill(q) > 0 && q.ShuttingDown()
}

func shutDown() int {
	q := workqueue.NewTyped[string]()
	defer q.ShutDown()
	return fill(q)
}

func HandedOn() *workqueue.Typed[string] { return workqueue.NewTyped[string]() }
