//! The driver against real Palm OS. With `CLOUDPILOT` and `PALM_ROM` set, run
//! `cargo test -p cloudpilot -- --include-ignored`.

mod apps;
mod on_cloudpilot;
mod set_up;
