// SPDX-License-Identifier: GPL-2.0-or-later
// Panics through two frames that have something to drop, and catches it, 20 times.
use std::panic;

struct Guard;

impl Drop for Guard {
    #[inline(never)]
    fn drop(&mut self) {}
}

#[inline(never)]
fn inner() {
    let _guard = Guard;
    panic!("expected");
}

#[inline(never)]
fn outer() {
    let _guard = Guard;
    inner();
}

#[inline(never)]
fn after() {}

fn main() {
    panic::set_hook(Box::new(|_| {}));
    for _ in 0..20 {
        assert!(panic::catch_unwind(outer).is_err());
        after();
    }
}
