// SPDX-License-Identifier: GPL-2.0-or-later
// Reads one field of each of the elements of a vector, which is far larger than D1.
#[repr(C, align(64))]
struct Body {
    name: [u8; 64],
    mass: u64,
}

#[no_mangle]
#[inline(never)]
fn touch_masses(bodies: &[Body]) -> u64 {
    bodies.iter().map(|body| body.mass).sum()
}

#[no_mangle]
#[inline(never)]
fn make_bodies(count: u64) -> Vec<Body> {
    let mut bodies = Vec::new();
    for mass in 0..count {
        bodies.push(Body { name: [1; 64], mass }); // push
    }
    bodies
}

fn main() {
    let bodies = make_bodies(2000 + std::env::args().count() as u64 - 1);
    println!("{} {}", touch_masses(&bodies), bodies[7].name[7]);
}
