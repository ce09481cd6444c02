package driver

import "syscall"

// preferHugePages asks for huge pages in the addresses that the heap will grow into. Many systems give
// them only on request, and page faults are otherwise a large part of a run, above all in a virtual machine.
func preferHugePages() {
	// The block is never touched. Once it is collected its addresses are reused, and keep the advice.
	_ = syscall.Madvise(make([]byte, 640<<20), syscall.MADV_HUGEPAGE) // a refusal costs only speed
}
