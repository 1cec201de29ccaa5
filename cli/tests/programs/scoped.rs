// SPDX-License-Identifier: GPL-2.0-or-later
// Rust's threads with a known work and critical path, in units of 100,000 instructions.
use std::sync::{Barrier, Mutex};

static TOTAL: Mutex<u64> = Mutex::new(0);

#[inline(never)]
#[no_mangle]
fn spend(units: u64) {
    unsafe {
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("2: subs {0}, {0}, 1; b.ne 2b", inout(reg) units * 50_000 => _);
        #[cfg(not(target_arch = "aarch64"))]
        std::arch::asm!("2: dec {0}; jnz 2b", inout(reg) units as usize * 50_000 => _);
    }
}

fn main() {
    let barrier = &Barrier::new(3);
    std::thread::scope(|scope| {
        for number in 1..=3 {
            scope.spawn(move || {
                spend(number);
                barrier.wait();
                let mut total = TOTAL.lock().unwrap();
                spend(4 - number);
                *total += 1;
            });
        }
    });
    spend(2);
}
