// SPDX-License-Identifier: GPL-2.0-or-later

// Goroutines whose stacks grow, shrink, are preempted and change threads. Each stage calls work()
// a known number of times, always after its stack has been moved or left.
package main

import (
	"runtime"
	"sync"
	"sync/atomic"
)

var sink int64

// One atomic instruction, so that Ge in the calls to it is exact whatever the compiler does.
//
//go:noinline
func work() { atomic.AddInt64(&sink, 1) }

//go:noinline
func descend(depth int, then func()) int {
	var frame [16]int
	frame[depth%16] = depth
	if depth == 0 {
		then()
		return 0
	}
	return descend(depth-1, then) + frame[depth%16]
}

//go:noinline
func repeat(times int) {
	for i := 0; i < times; i++ {
		work()
	}
}

//go:noinline
func grows() { descend(5000, func() { repeat(1000) }) }

//go:noinline
func wait(ready *sync.WaitGroup, start chan int) {
	descend(500, func() {})
	ready.Done()
	<-start
}

// Two kinds, so that a stack that is taken for another shows.
//
//go:noinline
func shrinksA(ready *sync.WaitGroup, start chan int) { wait(ready, start); repeat(10) }

//go:noinline
func shrinksB(ready *sync.WaitGroup, start chan int) { wait(ready, start); repeat(100) }

//go:noinline
func player(in, out chan int) {
	for ball := range in {
		repeat(1)
		out <- ball
	}
}

//go:noinline
func spins(stop *int32) {
	for atomic.LoadInt32(stop) == 0 {
	}
	repeat(1000)
}

//go:noinline
func recovers() {
	defer func() { recover() }()
	descend(300, func() { panic("expected") })
}

//go:noinline
func recoversFromFault(nowhere *int) (value int) {
	defer func() { recover() }()
	return *nowhere
}

//go:noinline
func survives() { recovers(); repeat(10 + recoversFromFault(nil)) }

func main() {
	var ready, done sync.WaitGroup
	spawn := func(task func()) {
		done.Add(1)
		go func() { task(); done.Done() }()
	}
	grows()

	start := make(chan int)
	for i := 0; i < 50; i++ {
		ready.Add(2)
		spawn(func() { shrinksA(&ready, start) })
		spawn(func() { shrinksB(&ready, start) })
		spawn(survives)
	}
	ready.Wait()
	var stop int32
	spawn(func() { spins(&stop) })
	for i := 0; i < 4; i++ {
		runtime.Gosched()
		runtime.GC()
	}
	atomic.StoreInt32(&stop, 1)
	close(start)

	serve, back := make(chan int), make(chan int)
	spawn(func() { runtime.LockOSThread(); player(serve, back) })
	for i := 0; i < 200; i++ {
		serve <- i
		<-back
	}
	close(serve)
	done.Wait()
}
