//! Works any Palm application by hand, one argument for each step:
//!
//! ```text
//! cargo run -p cloudpilot --example drive -- install=App.prc 'launch=My App' tap=80,42 shot=a.png
//! ```
//!
//! The other steps are `down=X,Y`, `up`, `key=K`, `send=EVENT`, `wait=TICKS`, `leave`, `power`,
//! `reset`, `hard-reset`, `heap=BYTES`, `export=NAME,FILE`, `time-tap=X,Y` and `time-launch=NAME`.
//! A key is `up`, `down`, `left`, `right`, `select`, `menu`, `command`, `hard1` to `hard4`, or a
//! character. An event is a character, a key code and modifiers in hexadecimal: `10A,0,8` is Find.
//! Each step then waits until the application is idle, unless it is `wait` or begins with `+`.

use std::fs::{self, File};

use anyhow::{Context, Result, bail};
use cloudpilot::{Cloudpilot, Setup};
use device::{Device, Frame, Key, KeyEvent};

fn main() -> Result<()> {
    let mut palm = Cloudpilot::open(&Setup::from_env()?)?;
    println!("{}", palm.describe());
    for step in std::env::args().skip(1) {
        take(&mut palm, &step).with_context(|| step.clone())?;
    }
    println!("running: {}", palm.is_running()?);
    Ok(())
}

fn take(palm: &mut Cloudpilot, step: &str) -> Result<()> {
    let (verb, value) = step.split_once('=').unwrap_or((step, ""));
    let pair = || value.split_once(',').context("this step takes two values");
    let point = || -> Result<(u16, u16)> { Ok((pair()?.0.parse()?, pair()?.1.parse()?)) };
    match verb.trim_start_matches('+') {
        "install" => palm.install(&fs::read(value)?)?,
        "export" => fs::write(
            pair()?.1,
            palm.export(pair()?.0)?.context("no such database")?,
        )?,
        "launch" => palm.launch(value)?,
        "leave" => palm.leave()?,
        "down" => palm.pen_down(point()?.0, point()?.1)?,
        "up" => palm.pen_up()?,
        "tap" => palm
            .pen_down(point()?.0, point()?.1)
            .and_then(|()| palm.pen_up())?,
        "key" => palm.key(key(value)?)?,
        "send" => palm.send(key_event(value)?)?,
        "wait" => return palm.wait(value.parse()?),
        "power" => palm.power_cycle()?,
        "reset" => palm.soft_reset()?,
        "hard-reset" => palm.hard_reset()?,
        "heap" => palm.shorten_heap(value.parse()?)?,
        "shot" => return save(&palm.screen()?, value),
        "time-tap" => println!("{:?}", palm.time_tap(point()?.0, point()?.1)?),
        "time-launch" => println!("{:?}", palm.time_launch(value)?),
        _ => bail!("there is no such step"),
    }
    if verb.starts_with('+') {
        Ok(())
    } else {
        palm.settle()
    }
}

fn key(name: &str) -> Result<Key> {
    Ok(match name.as_bytes() {
        b"up" => Key::Up,
        b"down" => Key::Down,
        b"left" => Key::Left,
        b"right" => Key::Right,
        b"select" => Key::Select,
        b"menu" => Key::Menu,
        b"command" => Key::Command,
        [b'h', b'a', b'r', b'd', digit @ b'1'..=b'4'] => Key::Hard(digit - b'0'),
        &[code] => Key::Char(code),
        _ => bail!("there is no such key"),
    })
}

fn key_event(fields: &str) -> Result<KeyEvent> {
    let mut fields = fields
        .split(',')
        .map(|field| u16::from_str_radix(field, 16));
    let mut next = || fields.next().unwrap_or(Ok(0));
    Ok(KeyEvent {
        character: next()?,
        code: next()?,
        modifiers: next()?,
    })
}

fn save(frame: &Frame, path: &str) -> Result<()> {
    let side = frame.side() as u32;
    let mut encoder = png::Encoder::new(File::create(path)?, side, side);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder
        .write_header()?
        .write_image_data(frame.pixels.as_flattened())?)
}
