#![no_std]
trait Op {
    fn apply(&self, x: u32) -> u32;
    fn both(&self, x: u32) -> u32 {
        self.apply(self.apply(x))
    }
}
struct Add(u32);
struct Mul(u16);
impl Op for Add {
    fn apply(&self, x: u32) -> u32 {
        x + self.0
    }
}
impl Op for Mul {
    fn apply(&self, x: u32) -> u32 {
        x * self.0 as u32
    }
}
#[derive(Debug, PartialEq, Clone, Copy)]
enum K {
    A(u8),
    B { x: u32 },
}
#[inline(never)]
fn total(s: &[u32]) -> u32 {
    s.iter().map(|x| x * 2).sum()
}
#[no_mangle]
pub extern "C" fn test(out: &mut [u32; 64], inp: &[u32; 64]) {
    let (a, m) = (Add(inp[2]), Mul(inp[3] as u16));
    let ops: [&dyn Op; 2] = [&a, &m];
    out[0] = ops[inp[0] as usize].both(5);
    out[1] = total(&inp[..inp[5] as usize]);
    let mut own = [0u32; 8];
    own.copy_from_slice(&inp[8..16]);
    own.reverse();
    out[2] = total(&own[1..]);
    let k = if inp[0] == 1 {
        K::B { x: inp[1] }
    } else {
        K::A(3)
    };
    assert_eq!(k, K::B { x: 2 }, "bad {}", inp[4]);
    let r: Result<u32, K> = if inp[1] == 2 { Ok(4) } else { Err(k) };
    out[3] = r.unwrap();
    out[4] = inp
        .chunks(3)
        .zip(own.iter())
        .map(|(c, o)| c[0] ^ o)
        .max()
        .expect("none");
    if inp[6] == 0 {
        panic!("x = {:?} {}", k, inp[7]);
    }
    let f: fn(u32) -> u32 = if inp[0] == 1 {
        |x| x + 1
    } else {
        u32::swap_bytes
    };
    out[5] = unsafe { core::ptr::read_volatile(&f)(9) };
}
// EXPECT: 80 42 168 4 31 10 0 0 0 0 0 0
