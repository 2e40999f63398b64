//! Greets you, and puts a dot wherever you tap.

#![no_std]

use palmos::draw;
use palmos::event::{Event, Kind};
use palmos::form::Form;

#[allow(dead_code, reason = "it has no use for its creator")]
mod ids {
    include!(concat!(env!("OUT_DIR"), "/ids.rs"));
}

palmos::entry!(run);

fn run() {
    let form = Form::open(ids::MAIN_FORM);
    let mut event = Event::NOTHING;
    loop {
        if form.is_in_front() {
            draw::text(b"Hello from Rust", 46, 70);
        }
        event.wait(None);
        if event.offer_to_system() || event.offer_to_form(&form) {
            continue;
        }
        let (x, y) = event.pen();
        match event.kind() {
            Kind::PenDown if y < 160 => draw::fill(x - 2, y - 2, 5, 5),
            Kind::Update => form.draw(),
            Kind::Stop => return,
            _ => {}
        }
    }
}
