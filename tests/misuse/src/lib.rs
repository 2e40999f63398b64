//! Does the worst that safe code can do with `palmos`. A cursor key chooses what, and the
//! app saves a record once it has come through.

#![no_std]
#![deny(unsafe_code)]

use core::hint::black_box;
use palmos::bitmap::Bitmap;
use palmos::event::{Event, Key, Kind};
use palmos::form::Form;
use palmos::memory::Chunk;
use palmos::screen::Format;
use palmos::{draw, prefs};

#[allow(dead_code, reason = "it has no use for some")]
mod ids {
    include!(concat!(env!("OUT_DIR"), "/ids.rs"));
}

palmos::entry!(run);

fn run() {
    let form = Form::open(ids::FIRST_FORM);
    match next_key() {
        Some(Key::Up) => close_out_of_order(form),
        Some(Key::Down) => outlive_a_control(form),
        Some(Key::Left) => {
            draw_odd_bitmaps();
            allocate_oddly();
        }
        Some(Key::Right) => form.set_checked(ids::PLAIN_LABEL, true),
        Some(Key::Select) => form.show(ids::SECOND_BUTTON),
        None => return,
    }
    prefs::write(ids::CREATOR, 1, b"ok");
    while next_key().is_some() {}
}

/// `None` is the wish to leave.
fn next_key() -> Option<Key> {
    let mut event = Event::NOTHING;
    while event.key().is_none() && event.kind() != Kind::Stop {
        event.wait(None);
        event.offer_to_system();
    }
    event.key()
}

/// Takes the events that make a form the one in front.
fn settle() {
    let mut event = Event::NOTHING;
    for _ in 0..4 {
        event.wait(Some(0));
    }
}

fn close_out_of_order(first: Form) {
    let second = Form::open(ids::SECOND_FORM);
    drop(first);
    settle();
    assert!(second.is_in_front());
    let clip = draw::Clip::to(0, 0, 10, 10);
    drop(second);
    drop(clip);
    draw::fill(0, 0, 10, 10);
}

/// The pen comes down on a button, whose form closes before the button has followed the pen.
fn outlive_a_control(first: Form) {
    let mut event = Event::NOTHING;
    while !(event.kind() == Kind::PenDown && event.offer_to_form(&first)) {
        event.wait(None);
    }
    event.wait(None);
    drop(first);
    let second = Form::open(ids::SECOND_FORM);
    assert!(!event.offer_to_form(&second));
}

fn draw_odd_bitmaps() {
    let mut drawn = 0;
    for depth in 0..=u8::MAX {
        for scale in 0..4 {
            if let Some(bitmap) = Bitmap::new(Format { depth, scale }, 20, 20) {
                assert!(matches!(depth, 1 | 2 | 4 | 8));
                bitmap.draw(0, 20);
                drawn += 1;
            }
        }
    }
    assert!(drawn > 0);
}

fn allocate_oddly() {
    #[repr(align(8))]
    struct Wide(u8);

    fn is_aligned<T>(chunk: Option<Chunk<T>>) -> bool {
        chunk.is_some_and(|chunk| black_box(&raw const *chunk).is_aligned())
    }

    // Each spacer moves the next chunk on by another even amount.
    for spacer in 0..16 {
        let _spacer = Chunk::zeroed(spacer).unwrap();
        assert!(is_aligned(Chunk::new(|| 7_u64)));
        assert!(is_aligned(Chunk::new(|| Wide(7))));
        assert!(is_aligned(Chunk::new(|| ())));
        assert!(Chunk::new(|| Wide(black_box(7))).unwrap().0 == 7);
    }
}
