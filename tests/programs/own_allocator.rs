// SPDX-License-Identifier: GPL-2.0-or-later
// A global allocator that the compiler can inline: an arena, or with `--cfg wraps` the system's.
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};

struct Own;
static mut MEMORY: [u8; 1 << 16] = [0; 1 << 16];
static USED: AtomicUsize = AtomicUsize::new(0);

unsafe impl GlobalAlloc for Own {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let at = USED.fetch_add(layout.size() + layout.align(), Ordering::Relaxed);
        if cfg!(wraps) {
            return System.alloc(layout);
        }
        let start = std::ptr::addr_of_mut!(MEMORY).cast::<u8>().add(at);
        start.add(start.align_offset(layout.align()))
    }
    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static OWN: Own = Own;

#[no_mangle]
#[inline(never)]
pub fn by_boxes() {
    for number in 0..100u64 {
        let pointer = Box::into_raw(Box::new(number));
        unsafe { std::ptr::read_volatile(&pointer) };
    }
}

fn main() {
    by_boxes();
}
